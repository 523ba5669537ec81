"""Typed messages, their framing and their limits."""
