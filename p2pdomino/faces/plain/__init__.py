"""The plain mode: the whole game in lines of text, for screen readers, pipes and logs."""
