"""What the caller says in V65."""
