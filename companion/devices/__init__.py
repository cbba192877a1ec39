"""Adapters for real things, and their virtual twins."""
