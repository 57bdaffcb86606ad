"""A typical mistake in each exercise."""


def attack_across_the_stream(g):
    g.move("foot-1", "0602")
    g.move("foot-2", "0603")
    g.end_phase()
    g.attack(["foot-1", "foot-2"], "0703")


def attack_side_by_side(g):
    g.move("foot-1", "0304")
    g.move("horse-1", "0303")
    g.end_phase()
    g.attack(["foot-1", "horse-1"], "0403")


def join_the_attack(g):
    g.move("horse-1", "0505")
    g.end_phase()
    g.attack(["foot-1", "horse-1"], "0404")


MISTAKES = {
    "mind-the-stream": (attack_across_the_stream, "halves"),
    "close-the-ring": (attack_side_by_side, "no retreat"),
    "cut-the-line": (join_the_attack, "still in supply"),
}
