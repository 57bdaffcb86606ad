"""What the course must cover, and a typical mistake in each of its exercises."""

SECTIONS = []


def _side_by_side(g):
    g.move("samurai-1", "0607")
    g.move("chariot-1", "0708")
    g.end_phase()
    g.attack(["samurai-1", "chariot-1"], "nra-unit-1")


# The exercise's name: the mistake, and some words of the explanation that it gets.
MISTAKES = {"cut-the-retreat": (_side_by_side, "work 17% of the time")}
