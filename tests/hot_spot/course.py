"""What the course must cover, and a typical mistake in each of its exercises."""

SECTIONS = []

# The exercise's name: the mistake, and some words of the explanation that it gets.
MISTAKES = {"get-ashore": (lambda g: g.move("crawler-1", "1009"), "engineer is not on Central")}
