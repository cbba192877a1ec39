"""The bank: the auction, the training, the line-up, the tote and the ledger."""
