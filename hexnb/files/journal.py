"""The autosave's format: lines of JSON that are only ever added to, so a kill can spoil none.

A step is named by a digest of itself and of all before it. Two kernels can therefore add to one
file, and a game that is opened from elsewhere can be recognized.
"""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hexnb.definition import Definition
from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError
from hexnb.engine.history import Moment
from hexnb.files import saves, text
from hexnb.files.checking import check_count, parsed
from hexnb.files.saves import Saved
from hexnb.kit.house_rules import HouseRule

FORMAT = 1
_OPENING = '{"autosave":'
# The entries of a save that never change during its game, and those among them that identify it.
_IDENTITY = ("game", "scenario", "options", "seed", "components", "house_rules")
_FIXED = ("format", "written_by", *_IDENTITY, "marks", "design")


@dataclass(frozen=True)
class _Step:
    id: str
    after: str | None
    step: dict[str, Any]


@dataclass(frozen=True)
class Place:
    """Where a game stood after a change. `left` are the tips before it that are tips no more."""

    at: str
    tips: tuple[str, ...]
    left: tuple[str, ...]
    line: int
    undone: bool
    players: dict[str, str]
    summary: str
    over: bool
    names: dict[str, str] = field(default_factory=dict)


def _digest(before: str, data: object) -> str:
    # A field that holds 0 in play can hold 0.0 once it has been read from a file.
    alike = json.loads(json.dumps(data), parse_int=float)
    return f"{derive(before, json.dumps(alike, sort_keys=True)):016x}"


def _origin(head: Mapping[str, Any]) -> str:
    return _digest(str(head["seed"]), [head[key] for key in _IDENTITY if key in head])


class Writer:
    """Turns each change of one game into the lines that a file still lacks."""

    def __init__(self, saved: Saved) -> None:
        head = saves.head_of(saved)
        self._head = {"autosave": FORMAT, **{key: head[key] for key in _FIXED if key in head}}
        self._ids: dict[Moment, str] = {}
        self._tips: tuple[str, ...] = ()
        self.written: set[str] = set()
        """The ids of the steps that the file has."""

    def id_of(self, moment: Moment) -> str:
        """Name a step."""
        for new in reversed([*_back_to(moment, self._ids.__contains__)]):
            before = self._ids[new.before] if new.before else _origin(self._head)
            self._ids[new] = _digest(before, saves.step_of(new))
        return self._ids[moment]

    def take_over(self, tips: Iterable[Moment]) -> None:
        """Go on from the place where another writer left these tips."""
        self._tips = tuple(map(self.id_of, tips))

    def add(self, saved: Saved, append: Callable[[bytes], object]) -> None:
        """Bring a file up to date with one call of `append`. If that fails, the next catches up."""
        tips, steps = tuple(map(self.id_of, saved.tips)), dict[str, _Step]()

        def is_there(moment: Moment) -> bool:
            return self._ids[moment] in self.written or self._ids[moment] in steps

        for tip in saved.tips:
            for new in reversed([*_back_to(tip, is_there)]):
                after = self._ids[new.before] if new.before else None
                steps[self._ids[new]] = _Step(self._ids[new], after, saves.step_of(new))
        end = saved.tips[saved.line].state
        place = Place(
            at=self._ids[saved.now],
            tips=tips,
            left=tuple(tip for tip in self._tips if tip not in tips),
            line=saved.line,
            undone=saved.undone,
            players=dict(saved.players),
            summary=_described(saved),
            over=bool(end.result),
            names=dict(saved.names),
        )
        # Each line begins with its break, which closes off any that a kill has left unfinished.
        lines = "".join(f"\n{json.dumps(vars(record))}" for record in (*steps.values(), place))
        append((lines if self.written else f"{json.dumps(self._head)}{lines}").encode())
        self.written.update(steps)
        self._tips = tips


def append(path: Path, data: bytes) -> None:
    """Add to a file."""
    # Once closed, it is safe from a kill. Waiting for the disk as well would slow every click.
    with path.open("ab") as file:
        file.write(data)


def _back_to(moment: Moment, is_known: Callable[[Moment], bool]) -> Iterator[Moment]:
    for earlier in moment.back():
        if is_known(earlier):
            return
        yield earlier


def _described(saved: Saved) -> str:
    end, labels = saved.tips[saved.line].state, saved.definition.presenter.side_labels
    who = {**saved.names, **saved.players}
    seats = (f"{labels[side]}: {who.get(side, 'person')}" for side in end.setup.sides)
    return f"{saves.summary(saved.definition, end)}. {', '.join(seats)}"


def is_journal(content: str) -> bool:
    """Know an autosave by how it starts."""
    return content.startswith(_OPENING)


def _records(lines: Iterable[str]) -> Iterator[dict[str, Any]]:
    for line in lines:
        # A line that a kill cut short holds nothing that anyone was shown.
        with suppress(HexnbError):
            yield text.json_table(line)


def last_place(content: str) -> Place | None:
    """Find where the game stands, from a file or just its end."""
    for record in _records(reversed(content.split("\n"))):
        if "at" in record:
            place: Place = parsed(Place, record, "place")
            return place
    return None


def step_ids(content: str) -> set[str]:
    """Name the steps that a file has."""
    return {str(record["id"]) for record in _records(content.split("\n")) if "id" in record}


def read(
    content: str, find: Callable[[str], Definition], house_rules: Sequence[HouseRule] = ()
) -> Saved:
    """Rebuild a game as it last stood, with any lines that other sittings have added."""
    first, *rest = content.split("\n")
    head = text.json_table(first)
    saves.check_format(head.pop("autosave"), FORMAT, head.get("written_by", "a later hexnb"))
    steps: dict[str, _Step] = {}
    alive: dict[str, None] = {}
    place: Place | None = None
    for record in _records(rest):
        if "id" in record:
            step: _Step = parsed(_Step, record, "step")
            # A step counts only after the one before it, so no file can lead round in a circle.
            if step.after is None or step.after in steps:
                steps.setdefault(step.id, step)
        else:
            place = parsed(Place, record, "place")
            assert place
            for tip in place.left:
                alive.pop(tip, None)
            alive.update(dict.fromkeys(place.tips))
    if place is None:
        raise HexnbError("The autosave is cut off before its first step.")
    check_count("lines", len(alive), saves.MOST_LINES)
    if not {place.at, *alive} <= steps.keys():
        raise HexnbError("The autosave is damaged: some of its steps are missing.")
    stories = _stories(steps, place.tips, alive)
    save = {
        **head,
        **{"summary": place.summary, "players": place.players, "line": place.line},
        "names": place.names,
        "step": len(_story(steps, place.at)) - 1,
        "lines": [
            {"parent": parent, "shared": shared, "steps": [steps[name].step for name in own]}
            for parent, shared, own in saves.branches(stories)
        ],
    }
    return saves.read(save, find, house_rules)._replace(undone=place.undone)


def _story(steps: Mapping[str, _Step], tip: str | None) -> list[str]:
    story = []
    while tip is not None:
        story.append(tip)
        tip = steps[tip].after
    return story[::-1]


def _stories(
    steps: Mapping[str, _Step], tips: Collection[str], alive: Iterable[str]
) -> list[list[str]]:
    """List the lines of the last sitting, and then those of others that go somewhere else."""
    stories = [_story(steps, tip) for tip in tips]
    others = [_story(steps, tip) for tip in alive if tip not in tips]
    passed = {name for story in (*stories, *others) for name in story[:-1]}
    return stories + [story for story in others if story[-1] not in passed]
