"""The exact outcomes of a script, found by running the real rules over every fall of the dice."""

from __future__ import annotations

import json
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import prod
from threading import get_ident
from typing import TYPE_CHECKING, TypeAlias

from hexnb.engine.actions import Action
from hexnb.engine.dice import Dice, derive, every_fall
from hexnb.engine.errors import HexnbError, IllegalAction, whole_number
from hexnb.engine.history import CELL, Moment, advance, leftover
from hexnb.engine.rules import prompt, to_act
from hexnb.engine.words import counted, percent
from hexnb.session import computer
from hexnb.session.table import Players, Table
from hexnb.session.timeline import Timeline

if TYPE_CHECKING:
    from hexnb.session.game import Game

Script: TypeAlias = "Callable[[Game], object]"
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


class _Run(Table):
    """The table that a script plays on. `answering` players answer whatever interrupts a step."""

    _interrupted_at: Moment | None = None

    def __init__(self, table: Table, start: Moment, seed: int, answering: Players) -> None:
        players = {**table.players, **table.checked_players(answering)}
        super().__init__(table.definition, Timeline.up_to(start), seed, players, table.as_game)
        self.answering = answering

    @property
    def waiting(self) -> Moment | None:
        """The moment on show, if the script's last step is still waiting for someone's answer."""
        return self._interrupted_at if self.timeline.now is self._interrupted_at else None

    def play(
        self,
        side: str,
        actions: tuple[Action, ...],
        revision: int | None,
        dice: Iterable[int] = (),
        by: str = CELL,
    ) -> None:
        start = self.timeline.now.state
        super().play(side, actions, revision, dice, by)
        for _ in range(computer.MOST_ACTIONS_A_PHASE):
            now = self.timeline.now.state
            asked, same_phase = to_act(now), (now.turn, now.phase) == (start.turn, start.phase)
            handed_over = same_phase and asked != to_act(start)
            if asked is None or not (now.stack[-1].reaction or handed_over):
                return
            if (answer := computer.ask(self, self.answering)) is None:
                self._interrupted_at = self.timeline.now
                return
            try:
                super().play(asked, (answer.action,), answer.revision, (), answer.seat.by)
            except HexnbError as error:
                raise HexnbError(
                    f"The player for {asked} chose {answer.action}. {error}"
                ) from error
        raise HexnbError(f"The player for {asked} is going in circles in {now.phase}.")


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

    def branches(
        self, run: Table, side: str | None, actions: tuple[Action, ...], forced: list[int]
    ) -> Branches:
        """Take a step with every fall of its dice, merging those that differ only in pips."""
        before = run.timeline.now
        key = before, side, actions, tuple(forced)

        def fall(dice: Dice) -> Moment:
            faces = list(forced)
            after = advance(run.definition.rules, before, actions, dice, faces, side)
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

    def advance(self, side: str | None, actions: tuple[Action, ...], forced: list[int]) -> Moment:
        branches = self.tree.branches(self, side, actions, forced)
        forced.clear()
        index = self.chooser.pick(len(branches))
        if index >= len(branches):
            raise HexnbError(_FICKLE)
        chance, after = branches[index]
        self.taken = (*self.taken, (chance, len(branches)))
        if prod(count for _, count in self.taken) > self.tree.limit:
            raise _TooLarge
        return after


def _run_script(script: Script, run: _Run, original: Table) -> None:
    """Run a script once, and refuse it if it plays on the original game instead."""
    start, timeline, thread, strayed = run.timeline.now, original.timeline, get_ident(), False

    def watch(before: Moment, after: Moment) -> None:
        nonlocal strayed
        # A move from another thread is someone's click, and must stand.
        strayed |= after is not before and get_ident() == thread

    original.subscribe(watch, first=True)
    try:
        script(run.as_game(run))
    except HexnbError as error:
        if isinstance(error, IllegalAction) and run.waiting:
            raise IllegalAction(f"{_stopped(run.waiting)} {error.reason}", error.rule) from error
        since = (m for m in run.timeline.now.story() if m.index > start.index)
        if rolled := [event for m in since for event in m.events if event.dice]:
            error.add_note(f"That was on a run where the last roll was: {rolled[-1]!r}")
        raise
    finally:
        original.unsubscribe(watch)
        if strayed := strayed and original.timeline.now is not timeline.now:
            original.navigate(lambda _: timeline)
    if strayed:
        raise HexnbError(
            "The script played on the original game, which has been put back. "
            "Play on its argument instead: lambda g: g.attack(...)."
        )


def outcomes(
    table: Table, script: Script, players: Players | None, limit: int, samples: int | None
) -> Outcomes:
    """Run a script over every fall of the dice, or over a sample of them."""
    if not callable(script):
        raise HexnbError(f"A script is a function of a game, like lambda g: ..., not {script!r}.")
    answering = table.checked_players({} if players is None else players)
    tree = _Tree(whole_number("limit", limit, 1))
    samples = None if samples is None else whole_number("samples", samples, 1)
    start = table.timeline.now

    def exact(chooser: Dice) -> tuple[Fraction, _Run]:
        run = _ExactRun(table, start, table.seed, answering)
        run.tree, run.chooser = tree, chooser
        _run_script(script, run, table)
        tree.spend(1)
        return prod((chance for chance, _ in run.taken), start=Fraction(1)), run

    def sampled(number: int) -> _Run:
        run = _Run(table, start, derive("sample", table.seed, number), answering)
        _run_script(script, run, table)
        return run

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
        runs = [(Fraction(1, samples), sampled(number)) for number in range(samples)]
    waiting: dict[str, Fraction] = defaultdict(Fraction)
    for chance, run in runs:
        if run.waiting:
            waiting[prompt(run.waiting.state)] += chance
    if first := next((run.waiting for _, run in runs if run.waiting), None):
        warnings.warn(_stopped(first), stacklevel=3)
    ends = [(c, table.as_game(table.fork(run.timeline.now, run.seed))) for c, run in runs]
    return Outcomes(ends, waiting, samples)


def _stopped(moment: Moment) -> str:
    side = to_act(moment.state)
    return (
        f"On some dice the script stops at a decision for {side} ({prompt(moment.state)}) "
        f"To have it answered, pass players={{{side!r}: 'novice'}}."
    )
