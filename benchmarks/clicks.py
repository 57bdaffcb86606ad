"""How many clicks a turn takes someone who knows the board, against the first release.

The expert decides the orders. For each, every way to give it is tried on a copy of the board, and
the shortest is clicked. Run as a script, this counts for whichever hexnb is on the path:

    mkdir release && git archive 45fb3ae | tar -xC release
    PYTHONPATH=release python benchmarks/clicks.py
"""

import json
import os
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from random import Random
from typing import Any
from unittest import mock

import hexnb
from benchmarks.report import Figure, Request
from hexnb import Action, Game

SEEDS = 1, 2, 3
_MOST_CLICKS, _MOST_FOR_AN_ORDER = 500, 7
_END, _HOVER = Action("end-phase"), "ziegler-second-movement"
# Traffic would make the outcome depend on which unit moves first.
_NO_TRAFFIC = {"overrides": {"tables": {"limits": {"traffic": 6}}}}

Click = tuple[str, Any, Any]
"""("hex", its label, the piece under the pointer), or ("button", its label, which so labelled)."""


@dataclass(frozen=True)
class Turn:
    """A kind of turn. `release` is the clicks and the orders that it took then, over all seeds."""

    title: str
    release: tuple[int, int]
    game: str
    scenario: str
    people: tuple[str, ...]
    terms: Mapping[str, Any] = field(default_factory=dict)
    orders: Mapping[str, int] = field(default_factory=dict)
    """How many moves or attacks to order in a phase. In any other, as many as the expert likes."""
    any_targets: bool = False
    """Whether the main button will do for the attacks, if it orders at least as many."""
    number: int = 1
    by_hints: bool = False


def _ziegler(crustals: int, units: int) -> dict[str, int]:
    phases = "ziegler-crustal-movement", "ziegler-movement", _HOVER
    return dict(zip(phases, (crustals, units, 0), strict=True))


def _hunt(moves: int, attacks: int) -> dict[str, int]:
    return {"movement": moves, "attack": attacks, "suicide": 0, "nuclear-warfare": 0}


_JERSEY = partial(Turn, game="hack-and-sack", people=("krylon",))
_RAID = partial(Turn, game="hot-spot", scenario="raid", people=("ziegler",))
_ICE = partial(Turn, game="hnakra-wars")
_SKIRMISH = partial(_ICE, scenario="skirmish", people=("red",), orders=_hunt(3, 2))
_HUNT = partial(_ICE, scenario="great-hunt", people=("red", "blue", "green"), orders=_hunt(5, 3))
_THREE, _LANDINGS = {"options": {"seats": 3}}, {"krylon-movement": 22}
TURNS = (
    _JERSEY("Skirmish, turn 1", (62, 33), scenario="skirmish", terms=_NO_TRAFFIC),
    _JERSEY("Invasion, turn 1", (97, 94), scenario="invasion", terms=_NO_TRAFFIC, orders=_LANDINGS),
    _JERSEY("Invasion, turn 2 by hints", (282, 90), scenario="invasion", number=2, by_hints=True),
    _RAID("Ziegler, doing nothing", (18, 0), orders=_ziegler(0, 0)),
    _RAID("Ziegler, 2 crustals and 8 units", (101, 30), orders=_ziegler(2, 8)),
    _SKIRMISH("Skirmish", (32, 15)),
    _SKIRMISH("Skirmish, any targets", (32, 15), any_targets=True),
    _HUNT("Great Hunt for three", (123, 72), terms=_THREE),
    _HUNT("Great Hunt for three, any targets", (123, 72), terms=_THREE, any_targets=True),
)


class Pointer:
    """Reads what a board tells its browser, and sends it the messages that a click would."""

    def __init__(self, board: Any) -> None:
        self.board, self.clicks = board, 0

    # The two versions differ only here: the release has its parts in traits, and pieces as lists.

    def part(self, name: str) -> Any:
        known = getattr(getattr(self.board, "_display", None), "known", None)
        return known[name] if known else getattr(self.board, f"_{name}")

    def pieces(self) -> list[tuple[str, str]]:
        pieces = self.part("pieces")
        return [(p["hex"], p["id"]) if isinstance(p, dict) else (p[1], p[0]) for p in pieces]

    def buttons(self) -> dict[Click, dict[str, Any]]:
        """Find the buttons and chips in sight. A question or a curtain hides the others."""
        rows = (block["items"] for block in self.part("panel") if block["is"] == "row")
        specs = [*self.part("head")["buttons"], *(item for row in rows for item in row)]
        found, seen = {}, Counter[str]()
        for spec in dialog["buttons"] if (dialog := self.part("overlay")["dialog"]) else specs:
            found["button", spec["label"], seen[spec["label"]]] = spec
            seen[spec["label"]] += 1
        return found

    def click(self, click: Click) -> None:
        kind, name, piece = click
        message = {"t": "click", "hex": name, "piece": piece}
        if kind == "button":
            message = {"t": "press", "key": self.buttons()[click]["key"]}
        self.board._receive({**message, "revision": self.part("revision"), "view": "bench"})
        self.clicks += 1
        assert self.clicks < _MOST_CLICKS, "The turn does not end."

    def choices(self, hexes: Sequence[str]) -> list[Click]:
        """List the clicks worth trying for an order that concerns some hexes."""
        aside = "Undo", "Redo", "Hint", "Cancel"
        buttons = [click for click in self.buttons() if click[1] not in aside]
        if self.part("overlay")["dialog"]:
            return buttons
        pieces = self.pieces()
        here = ([piece for at, piece in pieces if at == h] or [None] for h in hexes)
        return [("hex", h, p) for h, each in zip(hexes, here, strict=True) for p in each] + buttons

    def looks(self) -> str:
        return json.dumps([self.board.selected, list(self.buttons()), self.part("spots")])


def _names(names: object) -> tuple[Any, ...]:
    return names if isinstance(names, tuple) else (names,) if names else ()


def _where(game: Game) -> dict[str, tuple[str, ...]]:
    pieces = (*game.units.values(), *game.bodies.values())
    return {piece.id: getattr(piece, "hexes", (piece.hex,)) for piece in pieces}


def _plan(turn: Turn, game: Game, rng: Random) -> list[Action]:
    """Decide the orders for the question that is open, up to the end of its phase."""
    game, question, plan = game.fork(), (game.phase, game.to_act), list[Action]()
    quota = turn.orders.get(game.phase)
    while (game.phase, game.to_act) == question and _END not in plan:
        order = game.hint().action
        done = order.kind in ("end-phase", "fight")
        if quota is not None:
            is_short = sum(map(_counts, plan)) < quota
            if done and is_short:
                order = rng.choice(_spare_orders(game, plan) or [_END])
            done = not is_short
        if done and _END in game.actions():
            order = _END
        plan.append(order)
        game.apply(order)
    # With no orders to give in it, the Hover phase may be ended by the same click.
    if question[0] != game.phase == _HOVER and turn.orders.get(_HOVER) == 0:
        plan.append(_END)
    return plan


def _spare_orders(game: Game, plan: Sequence[Action]) -> list[Action]:
    """List plain moves and attacks on enemies, for units that the expert would leave idle."""
    busy = {name for order in plan for name in _names(order.unit)}
    enemies = {unit.id: unit.hex for unit in game.units.values() if unit.side != game.to_act}
    return [
        order
        for order in game.actions()
        if order.unit in game.units and order.unit not in busy and not order.choice
        if order.target in enemies
        or (order.kind == "move" and order.to in {*game.reach(order.unit)} - {*enemies.values()})
    ]


def _alike(game: Game, order: Action) -> list[Action]:
    """Of two counters of one kind and side in a hex, either will do as a target."""
    if not (target := game.units.get(order.target)):
        return [order]
    looks = attrgetter("kind", "side", "hex")
    twins = (unit.id for unit in game.units.values() if looks(unit) == looks(target))
    return [game.action(order.kind, unit=order.unit, target=t, choice=order.choice) for t in twins]


def _goals(game: Game, plan: list[Action], selected: object) -> tuple[dict[str, Any], list[str]]:
    """Map each position on the way to the orders left after it, and name the hexes concerned.

    The next order is the first, or one for the unit in hand if that changes nobody's destination.
    """
    goals, hexes, start, end = {}, list(_names(selected)), _where(game), None
    in_hand = [order for order in plan[1:] if {*_names(order.unit)} & {*_names(selected)}]
    for planned, first in ((o, like) for o in (plan[0], *in_hand) for like in _alike(game, o)):
        orders, trial, found, places = [first, *plan], game.fork(), {}, [start]
        del orders[1 + plan.index(planned)]
        with suppress(hexnb.IllegalAction):
            for n, order in enumerate(orders, 1):
                trial.apply(order)
                found[json.dumps(trial.position, sort_keys=True)] = orders[n:]
                places += [] if order == _END else [_where(trial)]
            if places[-1] == (end := end or places[-1]):
                goals |= found
                hexes += [*_names(first.to), *_names(first.target), *_names(first.unit)]
                hexes += (h for name in _names(first.unit) for h in places[1].get(name, ()))
    hexes = [h for name in hexes for h in start.get(name, (name,))]
    return goals, list(dict.fromkeys(hexes))


@contextmanager
def _tried(game: Game, selected: object, clicks: list[Click]) -> Iterator[tuple[Game, Pointer]]:
    """Make some clicks on a copy of the game, where the computer does not answer."""
    trial = game.fork()
    trial.players = {}
    with closing(trial.board(game.to_act)) as board:
        board.selected, pointer = selected, Pointer(board)
        for click in clicks:
            pointer.click(click)
        yield trial, pointer


def _orders_enough(game: Game, clicks: list[Click], plan: list[Action]) -> bool:
    """Say whether some clicks order as many attacks as are planned, whatever their targets."""
    with _tried(game, None, clicks) as (trial, _):
        given = sum(event.kind == "order" for event in trial.log[len(game.log) :])
        return plan[0].kind == "attack" and given >= sum(map(_counts, plan))


def _shortest(game: Game, selected: object, plan: list[Action]) -> tuple[list[Click], list[Action]]:
    """Find the fewest clicks that give the next order or more. Say which orders are then left."""
    goals, hexes = _goals(game, plan, selected)
    queue, seen, found = deque[list[Click]]([[]]), set(), []
    while queue and len(queue[0]) <= (len(found[0][0]) if found else _MOST_FOR_AN_ORDER):
        clicks = queue.popleft()
        with _tried(game, selected, clicks) as (trial, pointer):
            if trial.step == game.step and (looks := pointer.looks()) not in seen:
                seen.add(looks)
                queue += ([*clicks, click] for click in pointer.choices(hexes))
        # The board may run on by itself, through phases with nothing to decide.
        for step in range(trial.step, game.step, -1):
            trial.step = step
            if (left := goals.get(json.dumps(trial.position, sort_keys=True))) is not None:
                found.append((clicks, left))
    assert found, f"No clicks give {plan[0]} in {game}."
    return min(found, key=lambda way: len(way[1]))


def count(turn: Turn, seed: int) -> tuple[int, int]:
    """Play a turn on a board. Give the clicks, and the moves and attacks that they ordered."""
    game, rng, orders = hexnb.new(turn.game, turn.scenario, seed, **turn.terms), Random(seed), 0
    game.players = dict.fromkeys(game.sides, "expert")
    game.autoplay(turns=turn.number - 1)
    game.players = {side: "expert" for side in game.sides if side not in turn.people}
    game.autoplay()
    plan: list[Action] = []
    # With nowhere to autosave, the trials leave nothing behind.
    with mock.patch.dict(os.environ, JUPYTER_DATA_DIR=os.devnull), closing(game.board()) as board:
        pointer = Pointer(board)
        while game.turn == turn.number and not game.result:
            buttons = pointer.buttons()
            main = [click for click, spec in buttons.items() if spec.get("primary")]
            if pointer.part("overlay")["dialog"]:
                clicks = main[:1]  # A curtain.
            elif turn.by_hints:
                clicks = [min(click for click in buttons if "hint" in click[1].lower())]
                orders += clicks[0][1] != "Hint" and _counts(game.hint().action)
            elif not plan and game.hint().action.kind == "deploy":
                clicks = main[:1]  # Nobody places sixteen counters by hand.
            else:
                if not plan:
                    plan = _plan(turn, game, rng)
                    orders += sum(map(_counts, plan))
                if turn.any_targets and _orders_enough(game, main[:1], plan):
                    clicks, plan = main[:1], []
                else:
                    clicks, plan = _shortest(game, board.selected, plan)
            for click in clicks:
                pointer.click(click)
        return pointer.clicks, orders


def _counts(order: Action) -> bool:
    return order.kind in ("move", "unload", "attack")


def clicks(request: Request) -> Iterator[Figure]:
    """Count the clicks for each kind of turn. The seeds are fixed, as the release's counts are."""
    for turn in (turn for turn in TURNS if turn.game == request.game):
        taken, orders = map(sum, zip(*(count(turn, seed) for seed in SEEDS), strict=True))
        value, target = _mean(taken, orders), f"2/3 of {_mean(*turn.release)}"
        yield Figure(f"clicks: {turn.title}", value, target, 3 * taken <= 2 * turn.release[0])


def _mean(taken: int, orders: int) -> str:
    return f"{taken / len(SEEDS):.1f} for {orders / len(SEEDS):.1f} orders"


if __name__ == "__main__":
    for name in dict.fromkeys(turn.game for turn in TURNS):
        print(name)
        for figure in clicks(Request(name, 0, None, None)):
            print(figure, flush=True)
