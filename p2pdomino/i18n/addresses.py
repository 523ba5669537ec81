"""What can be wrong with an address."""
