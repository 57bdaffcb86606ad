"""Hex-and-counter wargames that live in Jupyter notebooks. `docs/api.md` lists what is public."""

from typing import TYPE_CHECKING

from hexnb import lessons, marks
from hexnb.analysis.env import env
from hexnb.analysis.levels import bot
from hexnb.analysis.playtest import check
from hexnb.analysis.simulation import simulate
from hexnb.analysis.sweeps import sweep
from hexnb.analysis.tournaments import tournament
from hexnb.classroom.grading import grade
from hexnb.classroom.hand_ins import tabulate
from hexnb.classroom.handout import sheet
from hexnb.engine.actions import Action
from hexnb.engine.errors import HexnbError, IllegalAction, InvalidFile
from hexnb.engine.view import View
from hexnb.kit.house_rules import rule
from hexnb.room.hosting import host, join
from hexnb.session.game import Game
from hexnb.session.starting import load, new, scenarios
from hexnb.version import VERSION

if TYPE_CHECKING:
    from hexnb.board.launcher import Launcher

__version__ = VERSION
__all__ = [
    "Action",
    "Game",
    "HexnbError",
    "IllegalAction",
    "InvalidFile",
    "View",
    "bot",
    "check",
    "env",
    "grade",
    "host",
    "join",
    "lessons",
    "load",
    "marks",
    "new",
    "play",
    "rule",
    "scenarios",
    "sheet",
    "simulate",
    "sweep",
    "tabulate",
    "tournament",
]


def play() -> "Launcher":
    """Show the launcher: choose a game, a scenario, seats and options by clicks."""
    from hexnb.board.launcher import Launcher

    return Launcher()
