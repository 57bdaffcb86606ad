"""What the side panel says: a counter's card, and the charts."""

from hexnb.games.hack_and_sack.rules.components import COLUMNS, RESULTS, Setup
from hexnb.games.hack_and_sack.rules.state import State
from hexnb.games.hack_and_sack.rules.state_of_the_state import describe, points_left
from hexnb.games.hack_and_sack.rules.units import Unit
from hexnb.games.hack_and_sack.ui import joke_buttons
from hexnb.games.hack_and_sack.ui.counter_faces import face, face_of
from hexnb.presenter.common import marks_line, provenance
from hexnb.presenter.controls import Block, Card, Chip, Note, Offer, Row, Table

_LIMITS = (
    ("traffic", "A break in traffic", "A roll of {} or less"),
    ("recovery", "Recovery from Confusion", "A roll of {} or less"),
    ("pad-room", "Krylon reinforcements", "Up to {} a turn on each pad"),
    ("fewest-frigates", "A Frigate returns", "While fewer than {} are left"),
    ("hopat-cong-every", "The Hopat Cong", "Each turn that divides by {}"),
    ("guard-turn", "The Guard", "Turn {}"),
)
_ARRIVING = {"hopat-cong-every": "hopat-cong", "guard-turn": "guard-infantry"}


def kind_card(setup: Setup, kind: str, card: Card | None = None) -> list[Block]:
    """Show a kind of counter, what it does, and where its values come from."""
    counter = setup.counters[kind]
    values = f"Attack {counter.attack}, Defend {counter.defend}, Move {counter.move}"
    extras = [f"range {counter.range}"] if counter.range > 1 else []
    if counter.capacity:
        extras.append(f"carries {counter.capacity}")
    lines = [values, ", ".join([f"{counter.type.capitalize()} unit", *extras])]
    card = (
        Card(card.face, card.title, [*lines, *card.lines])
        if card
        else Card(face(setup, kind), counter.name, lines)
    )
    quip = joke_buttons.QUIPS.get(counter.like, "") if setup.options["jokes"] else ""
    marks = marks_line(counter.marks, ("attack", "defend", "move"))
    return [card, Note(f"{counter.about} {quip}"), Note(marks, "faint")]


def unit_card(state: State, unit: Unit) -> list[Block]:
    """Show a unit, with its ship or its cargo to pick from."""
    standing = (
        "Its move is over" if unit.stopped else f"{max(0, points_left(state, unit)):g} MP left"
    )
    lines = ["Confused" if unit.confused else standing]
    card, *rest = kind_card(
        state.setup, unit.kind, Card(face_of(state, unit), state.name(unit), lines)
    )
    ship = state.units[unit.carrier] if unit.carrier else unit
    if not (cargo := state.cargo(ship)):
        return [card, *rest]
    chips = [
        Chip(face_of(state, u), Offer(state.name(u), select=(u.id,)), u == unit)
        for u in (ship, *cargo)
    ]
    return [card, Note("Ship and cargo: click a passenger to land it.", "faint"), Row(chips), *rest]


def _combat_table(setup: Setup) -> Table:
    table = setup.tables["combat"]
    rows = [[str(die), *(table[c][str(die)] for c in COLUMNS)] for die in range(1, 7)]
    return Table(["Die", *COLUMNS], rows)


def _new_terrains(setup: Setup) -> list[Block]:
    rows = [
        [t.name, setup.tables["terrains"][key]["like"], str(t.cost), f"{t.shift:+}"]
        for key, t in setup.terrains.items()
    ]
    table = Table(["Terrain", "Like", "MP to enter", "Columns for an attacker"], rows)
    return [Note("New terrain", "title"), table] if rows else []


def tables(setup: Setup) -> list[Block]:
    """Lay out the three charts, and the numbers that the rules in brief leave out."""
    directions = setup.tables["confused-movement"]
    boxed = {counter.like for counter in setup.counters.values() if counter.count}
    idle = [key for key, kind in _ARRIVING.items() if kind not in boxed]
    limits = [[what, when.format(setup.limit(k))] for k, what, when in _LIMITS if k not in idle]
    conditions = [[roll, *describe(setup, name)] for roll, name in setup.tables["state"].items()]
    return [
        Note("Combat Results", "title"),
        _combat_table(setup),
        Note("; ".join(f"{code} {meaning}" for code, meaning in RESULTS.items()) + ".", "faint"),
        provenance(setup.components, "tables", "combat"),
        Note("Confused Movement", "title"),
        Table(["Die", *directions], [["Goes", *directions.values()]]),
        provenance(setup.components, "tables", "confused-movement"),
        Note("Rolls and Arrivals", "title"),
        Table(["What", "When"], limits),
        provenance(setup.components, "tables", "limits"),
        # The tallest comes after the short ones, so that a printed sheet's two columns balance.
        Note("State of the State", "title"),
        Table(["2d6", "Condition", "Effect"], conditions),
        provenance(setup.components, "tables", "state"),
        *_new_terrains(setup),
        Note("The map", "title"),
        provenance(setup.components, "map"),
    ]
