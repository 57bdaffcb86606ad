"""What the course must cover, and a typical mistake in each of its exercises."""

SECTIONS = []


def _long_shot(g):
    g.attack("red-tommy-gun-1", "hnakra-2")
    g.end_phase()


# The exercise's name: the mistake, and some words of the explanation that it gets.
MISTAKES = {"pick-the-shot": (_long_shot, "work 50% of the time")}
