"""Judging decisions from what the seat knew when it made them."""

from p2pdomino.bots.coach.judging import Assessment, assess

__all__ = ["Assessment", "assess"]
