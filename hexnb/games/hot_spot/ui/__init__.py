"""How Hot Spot looks on the board, and what each click means."""
