"""Pure drawing: each function here turns values into cells on a canvas, and keeps nothing."""
