"""One race: the horses, what each roll does, and which bets that wins."""
