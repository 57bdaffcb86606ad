"""Classic: games like the hobby's introductory ones, whose whole content is a file."""

from copy import copy
from dataclasses import replace

from hexnb.definition import Definition
from hexnb.games.classic.designer import EXAMPLES, ClassicDesigner
from hexnb.games.classic.exercises import EXERCISES


def _shelf() -> Definition:
    """Stand for all designs in the registry, with the examples as its scenarios."""
    designer = ClassicDesigner()
    first = designer.example(EXAMPLES[0])
    rules = copy(first.rules)
    rules.title = "Classic"
    rules.credit = "Small original games, each one a file. Copy one to design your own."
    rules.scenarios = {name: designer.example(name).rules.scenarios[name] for name in EXAMPLES}
    return replace(first, rules=rules, exercises=EXERCISES, design=None)


DEFINITION = _shelf()
