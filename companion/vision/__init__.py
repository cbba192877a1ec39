"""What the companion makes of pictures."""
