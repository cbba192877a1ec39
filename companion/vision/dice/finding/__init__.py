"""Finds and reads the dice in one picture."""
