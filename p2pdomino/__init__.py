"""Dominoes on a LAN, in the terminal, with a deal nobody has to trust."""
