"""One person's stay at a table, written once for every face.

A `Visit` takes events, time and intents, and gives commands, news and a frozen scene. It does no I/O:
a `Stay` runs it against a connection. A face only shows scenes and news, and turns input into intents.
"""
