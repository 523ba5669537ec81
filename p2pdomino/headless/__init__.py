"""Playing without a screen: JSON lines, the bot runner and the arena."""
