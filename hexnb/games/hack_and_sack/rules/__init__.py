"""The rules of Hack & Sack. Nothing here draws or chooses a move."""
