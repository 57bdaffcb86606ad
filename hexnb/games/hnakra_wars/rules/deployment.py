"""Setting up each scenario, by default or by the players, and restocking a hunt."""

import math
from dataclasses import dataclass, replace
from itertools import count, cycle

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.errors import HexnbError, IllegalAction, one_of
from hexnb.engine.hexes import column_row
from hexnb.engine.rules import SETUP_PHASE
from hexnb.engine.words import counted
from hexnb.games.hnakra_wars.rules.components import (
    CLEAR,
    GRID,
    HNAKRA,
    NEUTRAL,
)
from hexnb.games.hnakra_wars.rules.hross_armor import armor_is_built_in, armor_is_optional
from hexnb.games.hnakra_wars.rules.orders import GivingOrders
from hexnb.games.hnakra_wars.rules.state import State, Step, Unit, new_unit

_HROSSA_COLUMNS, _HNAKRA_COLUMNS = range(1, 18), range(20, 31)
# By default, a squad that has no camp starts in this column.
_HOME_COLUMN = 15
# In a hunt with free set-up, a squad may spread this far from its camp.
_CAMP_RADIUS = 2
# By default its hrossa stand that far out, at so many turns of 60° from the way to the middle.
# The third stands in the camp itself.
_FORMATION = (-1, 1, None, -2, 2, 0, 3)
# Marking terrain can go on for ever, so only so many marks are listed.
_LISTED_MARKS = 3


def hross_kinds(state: State) -> list[str]:
    """List the kinds that a player can own in this edition."""
    return [kind for kind, counter in state.setup.counters.items() if counter.is_hross]


def camps(state: State) -> list[str]:
    """HN-55: the camp of each seat, in order."""
    seats = len(state.setup.sides)
    hexes: list[str] = state.setup.sheet["camps"][str(seats)]
    if len(hexes) != seats:
        raise HexnbError(f"map.camps.{seats} must list {counted(seats, 'hex', 'hexes')}.")
    return hexes


def _camp(state: State, side: str) -> str:
    return state.map.hex(camps(state)[state.setup.sides.index(side)])


def start_hexes(state: State, side: str) -> list[str]:
    """HN-8: where a side's hrossa may set up."""
    layout, hexmap = state.setup.terms["layout"], state.map
    if layout == "camps":
        camp = _camp(state, side)
        return [h for h in hexmap.hexes if hexmap.distance(h, camp) <= _CAMP_RADIUS]
    return [h for h in hexmap.hexes if layout != "columns" or column_row(h)[0] in _HROSSA_COLUMNS]


def hnakra_columns(state: State) -> list[str]:
    """Scenario 2: the hexes in which hnéraki set up."""
    return [h for h in state.map.hexes if column_row(h)[0] in _HNAKRA_COLUMNS]


def _where_hrossa_start(state: State) -> tuple[str, str]:
    terms = state.setup.terms
    if terms["layout"] == "camps":
        return f"Hrossa set up within {_CAMP_RADIUS} hexes of their camp.", "HN-8, HN-55"
    if terms["layout"] == "columns":
        rule = "Scenario 2, HN-8" if terms["chase"] else "Scenario 1, HN-8"
        return "Hrossa set up on the sheet, in columns 01 to 17.", rule
    return "Hrossa set up on the sheet.", "HN-8"


def _inward(state: State, h: str) -> int:
    """Give the direction from a hex to the middle of the map."""
    center = GRID.center(state.setup.sheet["center"])
    return min(range(6), key=lambda d: math.dist(GRID.center(state.map.toward(h, d)), center))


def _posts(state: State, side: str) -> list[str]:
    """HN-55: the hexes that a squad starts in by default. Outside a hunt there is only one."""
    sides, hexes = state.setup.sides, start_hexes(state, side)
    if state.setup.terms["layout"] != "camps":
        row = state.setup.sheet["rows"] * (sides.index(side) + 1) // (len(sides) + 1)
        return [min(hexes, key=lambda h: math.dist(column_row(h), (_HOME_COLUMN, row)))]
    # Four camps are not evenly spaced, so neighbors mirror each other to keep the seats alike.
    hand = -1 if len(sides) == 4 and sides.index(side) % 2 else 1
    camp, posts = _camp(state, side), []
    for turns in _FORMATION:
        post = camp
        for _ in range(_CAMP_RADIUS if turns is not None else 0):
            post = state.map.toward(post, (_inward(state, camp) + hand * (turns or 0)) % 6)
        posts.append(post if post in hexes else camp)
    return posts


def usual_squad(state: State, side: str) -> list[tuple[str, str]]:
    """Give the kind and the hex of each hross in a side's default set-up."""
    return list(zip(state.setup.terms["squad"], cycle(_posts(state, side))))


def _hross(state: State, kind: str, h: str, side: str) -> Unit:
    """Take a hross from the box. A vehicle starts facing the middle of the map."""
    unit = new_unit(state, kind, h, side)
    is_vehicle = state.counter(unit).turn_mode
    return replace(unit, facing=GRID.compass[_inward(state, h)]) if is_vehicle else unit


def quota(state: State) -> int:
    """HN-55: a hnakra for each hole, or two with three or four players."""
    return len(state.setup.sheet["holes"]) * (1 if len(state.setup.sides) < 3 else 2)


def set_up(step: Step) -> None:
    """Place the hnéraki, and then the hrossa unless the players are to."""
    setup = step.state.setup
    if setup.terms["hunt"]:
        for h in (setup.sheet["holes"] * 2)[: quota(step.state)]:
            step.put(new_unit(step.state, HNAKRA, setup.map.hex(h), NEUTRAL))
    far = hnakra_columns(step.state) or setup.map.hexes
    for _ in range(setup.terms["hneraki"]):
        step.put(new_unit(step.state, HNAKRA, step.choose(far), NEUTRAL))
    if setup.terms["layout"] == "dumped":
        _dump(step)
    elif setup.terms["layout"] != "nowhere" and setup.options["setup"] != "free":
        for side in setup.sides:
            for kind, h in usual_squad(step.state, side):
                step.put(_hross(step.state, kind, h, side))
    if players_deploy(step.state) or setup.options["terrain"] == "marked":
        step.set(phase=SETUP_PHASE)


def players_deploy(state: State) -> bool:
    """Say whether the players place their own hrossa."""
    return state.setup.options["setup"] == "free" and state.setup.terms["layout"] != "dumped"


def _dump(step: Step) -> None:
    """Scenario 5: the whole counter mix, each on a random hex. One hnakra has a bomb."""
    setup = step.state.setup
    for kind, counter in setup.counters.items():
        for side in setup.sides if kind in hross_kinds(step.state) else (NEUTRAL,):
            for number in range(counter.count):
                unit = new_unit(step.state, kind, step.choose(setup.map.hexes), side)
                facing = step.choose(GRID.compass) if counter.turn_mode else unit.facing
                bomb = unit.bomb or (kind == HNAKRA and number == 0)
                step.put(replace(unit, facing=facing, bomb=bomb))


def restock(step: Step) -> None:
    """HN-55: as a later turn of a hunt begins, a new hnakra comes up for each dead one."""
    state = step.state
    if not state.setup.terms["hunt"] or state.turn == 1:
        return
    holes = state.setup.sheet["holes"]
    # Each turn has numbers of its own, so that no newcomer takes a dead one's name.
    names = (f"{HNAKRA}-{n}" for n in count(quota(state) * (state.turn - 1) + 1))
    for _ in range(quota(state) - len(state.hneraki)):
        # The die counts round the holes. If it has too few faces for them, a lot is drawn.
        hole = step.choose(holes) if holes[6:] else holes[(step.roll("ice hole") - 1) % len(holes)]
        h = state.map.hex(hole)
        name = next(name for name in names if name not in state.units)
        step.put(hnakra := replace(new_unit(state, HNAKRA, h, NEUTRAL), id=name))
        text = f"{state.name(hnakra)} comes up through the ice in {h}."
        step.log("deploy", text, "HN-55", NEUTRAL, units=[hnakra.id], path=[h])


@dataclass(frozen=True)
class Marking(GivingOrders):
    """Difficult Terrain: marked in the open before play. Marking a hex again clears it."""

    name = "marking"
    simultaneous = False
    rule = "Difficult Terrain"
    phases = (SETUP_PHASE,)

    def prompt(self, state: State) -> str:
        return "Agree on the difficult terrain, and mark it for all to see."

    def actions(self, state: State) -> list[Action]:
        clear = state.map.hexes_of(CLEAR) if len(state.difficult) < _LISTED_MARKS else ()
        return [*(Action("mark", to=h) for h in clear), END_PHASE]

    def on_mark(self, step: Step, action: Action) -> None:
        state = step.state
        h = one_of("hex of the sheet called", state.map.hex(action.to), state.map.hexes)
        if (terrain := state.setup.map.terrain(h)) != CLEAR:
            raise IllegalAction(f"The scenario itself makes {h} {terrain}.", "HN-9")
        step.set(difficult=tuple(sorted(set(state.difficult) ^ {h})))
        step.log("terrain", f"{h} is now {step.state.map.terrain(h)}.", self.rule, path=[h])


def fits_scenario(state: State, kind: str, armored: bool = True) -> bool:
    """Scenario 2: only armored hrossa with no ranged weapon."""
    return not state.setup.terms["chase"] or (armored and not state.setup.counters[kind].range)


def why_not_field(state: State, unit: Unit) -> tuple[str, str] | None:
    """Scenario 2: say why a counter may not be in this game."""
    if unit.side != NEUTRAL and not fits_scenario(state, unit.kind, unit.armored):
        return "The Long Scenario takes only armored hrossa with no ranged weapon.", "Scenario 2"
    return None


@dataclass(frozen=True)
class Deploying(GivingOrders):
    """HN-8, HN-45: in secret. `unit` may name any kind, but only the usual squad is listed."""

    name = "mustering"
    rule = "HN-8"
    phases = (SETUP_PHASE,)

    def prompt(self, state: State) -> str:
        placed = counted(len(state.squad(self.owner)), "hross", "hrossa")
        return f"{self.owner.capitalize()}, set up in secret: {placed} so far."

    def _lacking(self, state: State) -> list[str]:
        kinds = [kind for kind in state.setup.terms["squad"] if fits_scenario(state, kind)]
        for unit in state.squad(self.owner):
            if unit.kind in kinds:
                kinds.remove(unit.kind)
        return kinds

    def missing(self, state: State) -> list[str]:
        """List what the usual squad still lacks, as far as the scenario and HN-45 allow it."""
        room = state.setup.limit("most-hrossa") - len(state.squad(self.owner))
        return self._lacking(state)[: max(0, room)]

    def kinds(self, state: State) -> list[str]:
        """List the kinds that may be placed. A hunt has its own squad."""
        if state.setup.terms["hunt"]:
            return list(dict.fromkeys(self._lacking(state))) if self.missing(state) else []
        return [kind for kind in hross_kinds(state) if fits_scenario(state, kind)]

    def may_finish(self, state: State) -> bool:
        """A hunt needs the whole squad; elsewhere one hross will do."""
        return bool(state.squad(self.owner)) and not (
            state.setup.terms["hunt"] and self.missing(state)
        )

    def actions(self, state: State) -> list[Action]:
        hexes, may_finish = start_hexes(state, self.owner), self.may_finish(state)
        kinds = self.missing(state) or ([] if may_finish else self.kinds(state))
        placements = [Action("deploy", kind, h) for kind in kinds[:1] for h in hexes]
        return [*placements, *([END_PHASE] if may_finish else [])]

    def on_deploy(self, step: Step, action: Action) -> None:
        state = step.state
        kind, h = one_of("kind of hross", action.unit, hross_kinds(state)), state.map.hex(action.to)
        unit = _hross(state, kind, h, self.owner)
        if action.choice is not None:
            one_of("choice", action.choice, ("unarmored",))
            unit = replace(unit, armored=False)
        if refusal := why_not_field(state, unit):
            raise IllegalAction(*refusal)
        if not unit.armored and not armor_is_optional(state.setup):
            raise IllegalAction("Only the optional rule lets a hross go unarmored.", "Hross Armor")
        if not unit.armored and armor_is_built_in(state.setup, kind):
            raise IllegalAction("A vehicle cannot go unarmored.", "HN-38")
        if kind not in self.kinds(state):
            raise IllegalAction(
                f"This scenario has no {state.counter(unit).name} for you to place.", "HN-55"
            )
        if len(state.squad(self.owner)) >= (most := state.setup.limit("most-hrossa")):
            raise IllegalAction(
                f"The rules set no limit, but this game stops at {most}. "
                "To bring more, override tables.limits.most-hrossa.",
                "HN-45",
            )
        if h not in start_hexes(state, self.owner):
            raise IllegalAction(*_where_hrossa_start(state))
        step.put(unit)
        text = f"{state.name(unit)} is placed in {h}."
        step.log("deploy", text, "HN-8", self.owner, path=[h], secret=True)

    def on_end_phase(self, step: Step, action: Action) -> None:
        if not self.may_finish(step.state):
            rule = "HN-8, HN-55" if step.state.setup.terms["hunt"] else "HN-8"
            raise IllegalAction("Place your hrossa first.", rule)
        super().on_end_phase(step, action)
        step.barrier = "the set-up has been committed"
