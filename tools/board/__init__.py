"""Draws betting boards, trains the board reader on them, and measures it."""
