"""How a design looks on the board, and what its clicks do."""
