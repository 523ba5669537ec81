"""The pages of the full screen: each keeps what the player has picked or typed, and answers keys."""
