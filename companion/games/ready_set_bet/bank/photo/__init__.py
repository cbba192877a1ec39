"""From a photo of the board to a booking: whose each token is, what to ask, and how it differs from what is entered."""
