"""The exact outcomes of a script, found by running the real rules over every fall of the dice."""

import json
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import prod

from hexnb.engine.actions import Action
from hexnb.engine.dice import Dice, derive, every_fall
from hexnb.engine.errors import HexnbError, IllegalAction, whole_number
from hexnb.engine.history import Moment, advance, leftover
from hexnb.engine.rules import to_act
from hexnb.engine.words import counted, percent
from hexnb.game import Game, Seats

Script = Callable[[Game], object]
Branches = list[tuple[Fraction, Moment]]


class Outcomes:
    """Where a script can lead. Iterate for each distinct position, as `(chance, game)`."""

    def __init__(
        self, ends: list[tuple[Fraction, Game]], waiting: dict[str, Fraction], samples: int | None
    ) -> None:
        self._ends = ends
        self.samples = samples
        self.waiting = {prompt: self._reported(chance) for prompt, chance in waiting.items()}

    @property
    def exact(self) -> bool:
        """Whether every fall of the dice was counted, and not just a sample."""
        return self.samples is None

    def _reported(self, chance: Fraction) -> Fraction | float:
        # An estimate must not pass for an exact fraction.
        return chance if self.exact else float(chance)

    def chance(self, happened: Callable[[Game], object]) -> Fraction | float:
        """Give the chance of ending in a game for which `happened` is true."""
        return self._reported(
            sum((c for c, game in self._ends if happened(game.fork())), Fraction())
        )

    def _positions(self) -> list[tuple[Fraction, Game]]:
        merged: dict[str, tuple[Fraction, Game]] = {}
        for chance, game in self._ends:
            key = json.dumps(game.position)
            merged[key] = (
                (merged[key][0] + chance, merged[key][1]) if key in merged else (chance, game)
            )
        return sorted(merged.values(), key=lambda end: -end[0])

    def __iter__(self) -> Iterator[tuple[Fraction | float, Game]]:
        return ((self._reported(chance), game.fork()) for chance, game in self._positions())

    def __len__(self) -> int:
        return len(self._positions())

    def __repr__(self) -> str:
        how = "exact" if self.exact else f"SAMPLED from {self.samples} runs, not exact"
        open_ = f"; {percent(Fraction(sum(self.waiting.values())))} wait for a decision"
        return f"<{counted(len(self), 'outcome')}, {how}{open_ if self.waiting else ''}>"


class _Run(Game):
    """The game that a script is given. `players` answer whatever interrupts its steps."""

    answering: Seats
    pending = False

    def _play(self, actions: tuple[Action, ...], dice: object = None) -> None:
        start = self._state
        super()._play(actions, dice)
        while self._state.stack:
            now = self._state
            same_phase = (now.turn, now.phase) == (start.turn, start.phase)
            self.pending = now.stack[-1].reaction or (same_phase and to_act(now) != to_act(start))
            if not self.pending or to_act(now) not in self.answering:
                return
            super()._play((self._ask_computer(self._moment, self.answering),))
        self.pending = False


class _Tree:
    """The distinct results of each step, worked out once and shared by all runs of a script."""

    def __init__(self, limit: int) -> None:
        self.limit, self.work = limit, 0
        self._known: dict[object, Branches] = {}

    def spend(self, size: int) -> None:
        """Count one more run. `size` is how many there would be if all were like this one."""
        self.work += 1
        if size > self.limit or self.work > 2 * self.limit:
            raise _TooLarge

    def branches(self, run: Game, actions: tuple[Action, ...], forced: list[int]) -> Branches:
        """Take a step with every fall of its dice, merging those that differ only in pips."""
        before = run._moment
        key = before, actions, tuple(forced)

        def fall(dice: Dice) -> Moment:
            faces = list(forced)
            after = advance(run._rules, before, actions, dice, faces)
            if faces:
                raise leftover(faces, after)
            return after

        if key not in self._known:
            alike: dict[tuple[str, ...], Branches] = defaultdict(list)
            for chance, after in every_fall(fall):
                self.spend(chance.denominator)
                group = alike[tuple(event.text for event in after.events)]
                same = next((i for i, (_, m) in enumerate(group) if m.state == after.state), None)
                if same is None:
                    group.append((chance, after))
                else:
                    group[same] = group[same][0] + chance, group[same][1]
            self._known[key] = [branch for group in alike.values() for branch in group]
        return self._known[key]


class _TooLarge(BaseException):
    """Not an Exception, so that a script's own `except` cannot swallow it."""


class _ExactRun(_Run):
    """Takes the branch that `chooser` picks at each step, and keeps the chance of them all."""

    tree: _Tree
    chooser: Dice
    taken: tuple[tuple[Fraction, int], ...] = ()

    def _advanced(self, actions: tuple[Action, ...], forced: list[int]) -> Moment:
        branches = self.tree.branches(self, actions, forced)
        forced.clear()
        chance, after = branches[self.chooser.pick(len(branches))]
        self.taken = (*self.taken, (chance, len(branches)))
        if prod(count for _, count in self.taken) > self.tree.limit:
            raise _TooLarge
        return after


def outcomes(
    game: Game, script: Script, players: Seats | None, limit: int, samples: int | None
) -> Outcomes:
    """Run a script over every fall of the dice, or over a sample of them."""
    if not callable(script):
        raise HexnbError(f"A script is a function of a game, like lambda g: ..., not {script!r}.")
    answering = game._checked_seats({} if players is None else players)
    tree = _Tree(whole_number("limit", limit, 1))

    def finish(run: _Run) -> _Run:
        run._players, run.answering = dict(game._players), answering
        try:
            script(run)
        except IllegalAction as error:
            if not run.pending:
                raise
            raise IllegalAction(
                f"{_stopped(run.to_act, run.prompt)} {error.reason}", error.rule
            ) from error
        return run

    def exact(chooser: Dice) -> tuple[Fraction, _Run]:
        run = _ExactRun(game._rules, game._moment, game.seed)
        run.tree, run.chooser = tree, chooser
        finish(run)
        tree.spend(1)
        return prod((chance for chance, _ in run.taken), start=Fraction(1)), run

    if samples is None:
        try:
            runs = [end for _, end in every_fall(exact)]
        except _TooLarge:
            raise HexnbError(
                f"This script has too many ways to go for the limit of {limit:,}. Shorten it, "
                "raise limit=, or estimate instead: outcomes(script, samples=1000)."
            ) from None
    else:
        seeds = (derive("sample", game.seed, n) for n in range(whole_number("samples", samples, 1)))
        runs = [(Fraction(1, samples), finish(_Run(game._rules, game._moment, s))) for s in seeds]
    waiting: dict[str, Fraction] = defaultdict(Fraction)
    for chance, run in runs:
        if run.pending:
            waiting[run.prompt] += chance
    if first := next((run for _, run in runs if run.pending), None):
        warnings.warn(_stopped(first.to_act, first.prompt), stacklevel=3)
    return Outcomes([(chance, run.fork()) for chance, run in runs], waiting, samples)


def _stopped(side: str | None, prompt: str) -> str:
    return (
        f"On some dice the script stops at a decision for {side} ({prompt}) "
        f"To have it answered, pass players={{{side!r}: 'novice'}}."
    )
