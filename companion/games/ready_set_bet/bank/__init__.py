"""The bank: players, tokens and cards, and the sums that follow from them."""
