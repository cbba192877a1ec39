"""Hands each throw to the table, and follows what becomes of it."""
