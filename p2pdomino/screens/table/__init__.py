"""The screens at a table, each a function of a `Viewer`. `index` lists those that can be opened."""
