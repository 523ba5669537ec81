"""Finding the table again, and deciding who hosts it."""
