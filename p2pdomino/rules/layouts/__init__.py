"""The shapes that tiles make on the table: a line (or a cross), a tree, and trains."""
