"""The computer players of Hot Spot."""
