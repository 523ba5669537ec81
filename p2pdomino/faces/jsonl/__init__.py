"""Playing without a screen: JSON lines, and running a bot."""
