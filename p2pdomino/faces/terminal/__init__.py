"""The full screen: `window` runs prompt_toolkit, `pages/` answer keys, and `drawing/` fills cells."""
