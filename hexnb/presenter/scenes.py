"""Cuts a run of steps, as one seat saw them, into the scenes that show it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from hexnb.engine.events import Event
from hexnb.engine.history import Moment
from hexnb.engine.state import State
from hexnb.presenter.base import Presenter

Kind = Literal["fight", "move", "aside", "other"]
_SECONDS = {"fight": 1.3, "move": 0.55, "aside": 0.9, "other": 0.25}


class Witness(Protocol):
    """Someone who knows part of a game, such as a seat."""

    def observe(self, state: State[Any]) -> State[Any]:
        """Keep what is known of a state."""

    def visible(self, events: Iterable[Event]) -> tuple[Event, ...]:
        """Keep what is known of some events."""


@dataclass(frozen=True)
class Scene:
    """What is shown at one time. Its states and its events are redacted."""

    kind: Kind
    before: State[Any]
    after: State[Any]
    events: tuple[Event, ...]
    seconds: float


def keyframes(moment: Moment) -> Iterator[tuple[State[Any], Sequence[Event]]]:
    """Give each position on the way to a moment, with the events that led there."""
    done = 0
    for state, count in (*moment.keyframes, (moment.state, len(moment.events))):
        yield state, moment.events[done:count]
        done = count


def moves_in(presenter: Presenter[Any], events: Iterable[Event]) -> list[Event]:
    """Keep the events in which something goes from one place to another."""
    return [e for e in events if e.kind in presenter.moves and len(set(e.path)) > 1]


def scenes(presenter: Presenter[Any], witness: Witness, moments: Sequence[Moment]) -> list[Scene]:
    """Show the steps that led to these moments. An unseen step leaves not even a pause."""
    cuts: list[tuple[Kind, State[Any], list[Event]]] = []
    for state, happened in (keyframe for moment in moments for keyframe in keyframes(moment)):
        if events := witness.visible(happened):
            kind = _kind(presenter, events)
            if cuts and cuts[-1][0] == kind and _go_together(presenter, kind, cuts[-1][2], events):
                events = (*cuts.pop()[2], *events)
            cuts.append((kind, state, [*events]))
    if not cuts:
        return []
    found, before = [], witness.observe((moments[0].before or moments[0]).state)
    for kind, state, told in cuts:
        after = witness.observe(state)
        seconds = _SECONDS[kind] + 0.7 * any(e.kind in presenter.losses for e in told)
        found.append(Scene(kind, before, after, tuple(told), seconds))
        before = after
    return found


def _kind(presenter: Presenter[Any], events: Sequence[Event]) -> Kind:
    if any(e.kind in presenter.fights and e.path for e in events):
        return "fight"
    if moves_in(presenter, events):
        return "move"
    return "aside" if any(e.kind in presenter.dwelt_on for e in events) else "other"


def _go_together(
    presenter: Presenter[Any], kind: Kind, earlier: Sequence[Event], later: Sequence[Event]
) -> bool:
    """Moves play together, unless one starts where another has ended. So does a side's volley."""
    if kind == "fight":
        return presenter.simultaneous and earlier[0].side == later[0].side
    if kind != "move":
        return kind == "other"
    first, then = moves_in(presenter, earlier), moves_in(presenter, later)
    ends = {e.path[-1] for e in first}
    return first[0].phase == then[0].phase and ends.isdisjoint(e.path[0] for e in then)
