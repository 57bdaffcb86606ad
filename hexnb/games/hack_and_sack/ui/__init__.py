"""How Hack & Sack looks on the board, and what each click means."""
