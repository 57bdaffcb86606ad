"""The overrides that a new game refuses, because the rules could not obey them."""

from collections import Counter
from collections.abc import Iterable

from hexnb.engine.components import OVERRIDDEN
from hexnb.engine.errors import HexnbError, whole_number
from hexnb.games.hnakra_wars.rules import deployment
from hexnb.games.hnakra_wars.rules.components import HNAKRA, LITTER, MOST_MP, MOST_VALUE, UNARMED
from hexnb.games.hnakra_wars.rules.state import State

# The most hnéraki, ice holes or hrossa in a squad. With more, a turn is too slow to play.
_CROWD = 500
_FIGHTING = ("strength", "move", "range", "charges", "penalty_distance", "explosion", "armor")
# The values that the rules have no use for, by kind, and why.
_UNUSED = {
    HNAKRA: (
        ("range", "charges", "turn_mode"),
        "a hnakra goes any way that it likes, and always bites in its own hex",
    ),
    UNARMED: (("charges", "turn_mode"), "it is what a hross is left with when all else is gone"),
    **dict.fromkeys(LITTER, ((*_FIGHTING, "turn_mode"), "it takes no part in the game")),
}
_SET_UP_FREELY = "choose free set-up, with options={'setup': 'free'}"


def check(blank: State) -> None:
    """Check the components of an empty position. A file that lists its units needs no set-up."""
    setup = blank.setup
    _check_numbers(blank)
    if setup.terms["hunt"]:
        _on_the_map(blank, "map.holes", setup.sheet["holes"])
    if not setup.scenario.complete:
        _check_room(blank)
        _check_forces(blank)


def _check_numbers(blank: State) -> None:
    setup = blank.setup
    for kind, counter in setup.counters.items():
        # Nobody is left with a kind that is only like the unarmed hross.
        keys, why = _UNUSED.get(kind if counter.is_hross else counter.like, ((), ""))
        for key in keys:
            if getattr(counter, key):
                raise HexnbError(f"counters.{kind}.{key} must stay 0: {why}.")
    for key, value in setup.tables["thrown-armor"].items():
        whole_number(f"tables.thrown-armor.{key}", value, 0, MOST_VALUE)
    slowest = min(setup.counters[kind].move for kind in deployment.hross_kinds(blank))
    whole_number("tables.limits.unarmored-move", setup.limit("unarmored-move"), -slowest, MOST_MP)
    whole_number("tables.limits.most-hrossa", setup.limit("most-hrossa"), 1)
    whole_number("tables.terms.fine", setup.terms["fine"], -MOST_VALUE, MOST_VALUE)
    whole_number("tables.terms.hneraki", setup.terms["hneraki"], 0, _CROWD)
    whole_number("The length of tables.terms.squad", len(setup.terms["squad"]), 0, _CROWD)
    whole_number("The length of map.holes", len(setup.sheet["holes"]), 0, _CROWD)


def _on_the_map(blank: State, entry: str, hexes: Iterable[str], cure: str = "Move it") -> None:
    for h in hexes:
        try:
            blank.map.hex(h)
        except HexnbError as error:
            raise HexnbError(f"{entry} does not fit: {error} {cure}, or change the map.") from None


def _check_room(blank: State) -> None:
    """The map must hold every place where the set-up puts a counter."""
    setup, layout = blank.setup, blank.setup.terms["layout"]
    fixed = [unit["hex"] for unit in setup.scenario.units]
    _on_the_map(blank, "The scenario's set-up", fixed, "List your own units in a scenario file")
    if layout == "camps":
        _on_the_map(blank, f"map.camps.{len(setup.sides)}", deployment.camps(blank))
    if layout == "columns" or (layout == "camps" and deployment.players_deploy(blank)):
        hrossa_fit = all(deployment.start_hexes(blank, side) for side in setup.sides)
        fleeing = layout == "columns" and setup.terms["chase"] and setup.terms["hneraki"]
        if not hrossa_fit or (fleeing and not deployment.hnakra_columns(blank)):
            raise HexnbError(
                f"tables.terms.layout is {layout!r}, but the sheet has no hex where the "
                f"{'hnéraki' if hrossa_fit else 'hrossa'} must start. "
                "Change the map, or make the layout 'anywhere'."
            )


def _check_forces(blank: State) -> None:
    """Scenario 2, HN-45, HN-55: the scenario must allow the counters that it places or demands."""
    setup, terms = blank.setup, blank.setup.terms
    free, kinds = deployment.players_deploy(blank), deployment.hross_kinds(blank)
    if terms["layout"] == "dumped":
        _check_unranged(blank, [k for k in kinds if setup.counters[k].count], "make its count 0")
        return
    squad = terms["squad"] if terms["layout"] != "nowhere" or free else []
    if free and not deployment.Deploying(setup.sides[0]).kinds(blank):
        entry = "tables.terms.squad" if terms["hunt"] else "counters"
        raise HexnbError(f"{entry} has no hross that a player could place in this scenario.")
    if not free:
        _check_unranged(blank, squad, f"change tables.terms.squad or {_SET_UP_FREELY}")
        _check_supply(blank, ("tables", "limits", "most-hrossa"), len(squad), _SET_UP_FREELY)
    if not free or terms["hunt"]:
        cure = "change tables.terms.squad" + ("" if terms["hunt"] else f" or {_SET_UP_FREELY}")
        for kind, needed in Counter(squad).items():
            counter = setup.counters[kind]
            # A new kind with no count is outside the mix, and so has no limit.
            if counter.count or counter.like == kind:
                _check_supply(blank, ("counters", kind, "count"), needed, cure)
    hneraki = terms["hneraki"] + (deployment.quota(blank) if terms["hunt"] else 0)
    cure = "change map.holes" if terms["hunt"] else "lower tables.terms.hneraki"
    _check_supply(blank, ("counters", HNAKRA, "count"), hneraki, cure)


def _check_unranged(blank: State, kinds: Iterable[str], cure: str) -> None:
    for kind in kinds:
        if not deployment.fits_scenario(blank, kind):
            raise HexnbError(
                f"counters.{kind}.range is {blank.setup.counters[kind].range}, but a chase "
                f"(tables.terms.chase) allows no ranged weapon. Make it 0, or {cure}."
            )


def _check_supply(blank: State, path: tuple[str, str, str], needed: int, cure: str) -> None:
    """The rulebook limits no force, so only a number that has been overridden binds a set-up."""
    parts, (part, table, key) = blank.setup.components, path
    if (most := parts.values[part][table][key]) < needed and parts.mark(*path) == OVERRIDDEN:
        raise HexnbError(
            f"{'.'.join(path)} is {most}, but this set-up takes {needed}. Raise it, or {cure}."
        )
