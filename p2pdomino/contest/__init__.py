"""Contests between bots: the arena, and tournaments made of arenas.

The package is not called `arena`, because importing it would then replace the function `p2pdomino.arena`.
"""
