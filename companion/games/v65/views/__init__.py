"""V65 on the page, the lights, the display and in History."""
