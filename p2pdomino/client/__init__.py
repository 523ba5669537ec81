"""One person's state at a table, written once for every face.

A `ClientState` takes events, time and intents, and gives commands, news and a frozen `ViewModel`. It does no
I/O: a `ClientRunner` runs it against a connection.
"""
