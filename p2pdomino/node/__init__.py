"""The host and the guest as state machines: bytes and the time go in, effects come out."""
