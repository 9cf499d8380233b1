"""From one cell's text to its value."""
