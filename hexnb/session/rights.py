"""What a seat may do."""

from enum import Flag, auto


class Right(Flag):
    """Each is something that a seat may do besides seeing what its side knows."""

    PLAY = auto()
    REPLAY = auto()
    REWIND = auto()
    """Take the whole table back, where `REPLAY` only looks."""
    STUDY = auto()
    """Have the machine work out win chances and a review."""
    EDIT = auto()
    FORCE_DICE = auto()
    SAVE = auto()
    LOOK_AS_ANOTHER_SIDE = auto()


WATCH = Right(0)
EVERY_RIGHT = ~WATCH
