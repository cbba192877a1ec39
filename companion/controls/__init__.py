"""What the keys mean: play, the menu, signing in and shutting down."""
