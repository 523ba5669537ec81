"""The sentences about a table, from one person's perspective, that several screens and faces share."""
