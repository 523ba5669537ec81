"""What the menus offer, apart from how they are shown: the full screen and the plain mode share them all."""
