"""trio: listening, connecting and finding tables, and driving a node with what they bring."""
