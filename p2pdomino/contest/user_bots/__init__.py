"""Running a bot that somebody wrote, in one seat, for the arena or a table.

`process` and `child` are the two sides of a bot's own process, in which `files` or `program` makes the bot.
`in_place` runs one that the caller passed as an object. Either way, `hooks` makes the calls.
"""
