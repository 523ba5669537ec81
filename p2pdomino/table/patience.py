"""How long a node goes on after the grace time, in seconds."""

ASKING_SECONDS = 2
"""Before its player is asked, so that a take-over has had time to happen."""
GUEST_SECONDS = 10
"""With nobody to ask."""
HOST_SECONDS = 600
"""The same for a host, which may be waiting for people to rejoin, and for any node without a network."""
