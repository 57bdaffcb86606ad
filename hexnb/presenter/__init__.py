"""What a game tells the board: its scene, and which counter, hex or button means which action."""
