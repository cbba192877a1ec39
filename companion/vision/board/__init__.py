"""A photo to tokens: finds the betting board of Ready Set Bet, and reads what lies on it."""
