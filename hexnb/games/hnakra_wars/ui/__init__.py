"""How Hnakra Wars looks on the board, and what each click means."""
