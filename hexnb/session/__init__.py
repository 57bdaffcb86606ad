"""A game in progress: its table, its seats, and the facade that cells hold."""
