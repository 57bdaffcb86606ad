"""The rules of Hnakra Wars. Nothing here draws or chooses a move."""
