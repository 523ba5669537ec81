"""The default grace time, and the timeouts that follow it, in seconds."""

GRACE_SECONDS = 30
"""Also for a guest that lost its host before it had heard the terms."""
ASKING_SECONDS = 2
"""The wait before a player is asked whether to carry on, so that a take-over has had time to happen."""
GUEST_SECONDS = 10
"""How long a guest with no person to decide searches before it gives up."""
HOST_SECONDS = 600
"""The same for a host, which may be waiting for people to rejoin, and for any node without a network."""
BOT_SECONDS = 0.7
"""How long a bot seems to think when a person is watching."""
