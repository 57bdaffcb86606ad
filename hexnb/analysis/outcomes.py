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
from hexnb.session.game import MOST_ACTIONS_A_PHASE, Game, Seats

Script = Callable[[Game], object]
Branches = list[tuple[Fraction, Moment]]
_FICKLE = (
    "The script did different things on the same dice. It is run many times, "
    "so it must depend only on the game that it is given."
)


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
            so_far, first = merged.get(key, (Fraction(), game))
            merged[key] = so_far + chance, first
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
    _interrupted_at: Moment | None = None

    @property
    def pending(self) -> bool:
        """Whether the script's last step is still waiting for someone's answer."""
        return self._moment is self._interrupted_at

    def _play(self, actions: tuple[Action, ...], dice: object = None) -> None:
        start = self._state
        super()._play(actions, dice)
        for _ in range(MOST_ACTIONS_A_PHASE):
            now, side = self._state, to_act(self._state)
            same_phase = (now.turn, now.phase) == (start.turn, start.phase)
            handed_over = same_phase and side != to_act(start)
            if side is None or not (now.stack[-1].reaction or handed_over):
                return
            if side not in self.answering:
                self._interrupted_at = self._moment
                return
            answer = self._ask_computer(self._moment, self.answering)
            try:
                super()._play((answer,))
            except HexnbError as error:
                raise HexnbError(f"The player for {side} chose {answer}. {error}") from error
        raise HexnbError(f"The player for {side} is going in circles in {now.phase}.")

    def _play_queued(self, actions: tuple[Action, ...], queue: list[int]) -> None:
        # `autoplay` comes this way. Only a board ever queues dice.
        self._play(actions)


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
        index = self.chooser.pick(len(branches))
        if index >= len(branches):
            raise HexnbError(_FICKLE)
        chance, after = branches[index]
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
    samples = None if samples is None else whole_number("samples", samples, 1)
    start, tips, line, undone = game._moment, list(game._tips), game._line, game._only_undone

    def finish(run: _Run) -> _Run:
        run._players, run.answering = {**game._players, **answering}, answering
        try:
            script(run)
        except HexnbError as error:
            if isinstance(error, IllegalAction) and run.pending:
                raise IllegalAction(
                    f"{_stopped(run.to_act, run.prompt)} {error.reason}", error.rule
                ) from error
            since = (m for m in run._moment.story() if m.index > start.index)
            if rolled := [event for m in since for event in m.events if event.dice]:
                error.add_note(f"That was on a run where the last roll was: {rolled[-1]!r}")
            raise
        finally:
            if strayed := game._moment is not start:
                game._tips, game._line = tips, line
                game._go(start, undoing=undone)
        if strayed:
            raise HexnbError(
                "The script played on the original game, which has been put back. "
                "Play on its argument instead: lambda g: g.attack(...)."
            )
        run._players = dict(game._players)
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
        if sum(chance for chance, _ in runs) != 1:
            raise HexnbError(_FICKLE)
    else:
        seeds = (derive("sample", game.seed, n) for n in range(samples))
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
