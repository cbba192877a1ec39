"""Ready Set Bet on the page, the lights, the display and in History."""
