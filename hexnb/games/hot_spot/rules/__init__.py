"""The rules of Hot Spot. Nothing here draws or chooses a move."""
