"""Joining the game from a phone: who holds which seat, who waits for the host, and the routes for it."""
