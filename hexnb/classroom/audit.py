"""What a handed-in game shows about how it was played."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise

from hexnb.engine.dice import SeededDice
from hexnb.engine.errors import HexnbError
from hexnb.engine.history import PASS, Moment, advance
from hexnb.engine.plain import position_of
from hexnb.engine.state import differ
from hexnb.files.saves import Saved


def played_by(now: Moment) -> str:
    """Say who took each side's steps: "red: person 0-4, expert 9-12; blue: novice 5-8"."""
    sides = defaultdict(list)
    for decision in (d for d in now.decisions() if d.by != PASS):
        sides[decision.side].append(decision)

    def runs(side: str) -> Iterable[str]:
        for by, run in groupby(sides[side], lambda decision: decision.by):
            steps = [decision.step for decision in run]
            span = dict.fromkeys((steps[0], steps[-1]))
            yield f"{by[:20] or 'unknown'} {'-'.join(map(str, span))}"

    return "; ".join(f"{side}: {', '.join(runs(side))}" for side in sides)


def first_false_step(saved: Saved) -> int | None:
    """Play the line on show again, and find a step that its moves and its seed do not lead to."""
    rules = saved.definition.rules
    for before, after in pairwise(saved.tips[saved.line].story()):
        if not after.actions:
            # An edit is counted by its entry in the log.
            if not any(event.kind == "edit" for event in after.events):
                return after.index
            continue
        forced = [roll.value for event in after.events for roll in event.dice if roll.forced]
        try:
            again = advance(
                rules, before, after.actions, SeededDice(saved.seed, before.drawn), forced
            )
        except HexnbError:
            return after.index
        is_alike = again.state == after.state or not differ(
            *map(position_of, (again.state, after.state))
        )
        if again.drawn != after.drawn or not is_alike:
            return after.index
    return None
