"""The network, on trio: listening, connecting, discovery, and the driver that runs a node."""
