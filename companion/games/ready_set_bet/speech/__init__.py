"""What the caller says in Ready Set Bet."""
