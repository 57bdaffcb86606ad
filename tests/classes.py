"""Students, each at a machine of their own, and a teacher who sets work by clicks."""

import os
from contextlib import contextmanager
from unittest.mock import patch

import hexnb
from hexnb import lessons
from tests.playing import Hands


@contextmanager
def machine(folder):
    with patch.dict(os.environ, JUPYTER_DATA_DIR=str(folder)):
        yield


def share_the_work(**keywords):
    return lessons.exercise("hack-and-sack", "share-the-work", **keywords)


def five_and_five(game):
    """Two battles on column 5, where every result drives the defender off."""
    game.attack(["chariot-1", "samurai-1"], "bikers-1")
    game.attack(["chariot-2", "samurai-2"], "bikers-2")


def six_and_four(game):
    """Column 4 fails on one face of the die, though not under the exercise's seed."""
    game.attack(["chariot-1", "chariot-2"], "bikers-1")
    game.attack(["samurai-1", "samurai-2"], "bikers-2")


class Author(Hands):
    """A teacher on the editor's Assignment page."""

    def __init__(self, game, title="Homework"):
        super().__init__(game.board())
        self.files = {}
        self.board.send = lambda message, buffers=(): (
            buffers and self.files.update({message["name"]: buffers[0]})
        )
        self.agree()  # Lifts any curtain.
        self.choose("Edit the position")
        self.agree()
        self.press("Assignment")
        self.agree()
        self.type("Name of the assignment", title)

    def agree(self):
        if self.parts["overlay"]["dialog"]:
            self.press(self.labels()[0])

    def type(self, field, text):
        key = next(b["key"] for b in self.parts["panel"] if b.get("key", "").startswith(field))
        self.send(t="type", key=key, text=text)

    def download(self, folder):
        self.choose("Download the assignment")
        ((name, data),) = self.files.items()
        (folder / name).write_bytes(data)
        return folder / name


def set_the_trap(folder, *switches):
    """Set 5 against 2, which kills on 1 face, or on 3 if the retreat is cut off."""
    game = hexnb.new("hack-and-sack", "sandbox", seed=3)
    game.place("samurai", "0506"), game.place("chariot", "0808"), game.place("nra-unit", "0707")
    author = Author(game, "The trap")
    author.press("Destroy a unit")
    author.click("nra-unit-1")
    author.press("1/2", *switches)
    author.type("Hints", "Surround it.\n\nStand in 0607 and 0807.")
    author.type("The idea", "A unit with no retreat is lost.")
    author.press("Play the solution")
    spring_the_trap(game)
    return author.download(folder)


def spring_the_trap(game, chariot="0807", dice=None):
    game.move("samurai-1", "0607")
    game.move("chariot-1", chariot)
    game.end_phase()
    game.attack(["samurai-1", "chariot-1"], "nra-unit-1", dice=dice)
