"""The four faces: each draws the same screens and turns its own input into the same intents."""
