"""Judging decisions from a view, their reasons, and luck."""
