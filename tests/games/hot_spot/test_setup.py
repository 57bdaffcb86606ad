"""The map, set-up (3.0), the sequence of play (4.0) and editing from cells."""

from collections import Counter
from random import Random

import pytest

import hexnb
from tests.games.hot_spot.helpers import (
    CENTRAL,
    KINDS,
    PHASES,
    PINNED,
    TECHNOCRAT,
    ZIEGLER,
    A,
    B,
    C,
    F,
    at,
    dice,
    edit,
    field,
    hx,
    move,
    piece,
    qr,
    refused,
    stack,
)

FORCES = {
    "ziegler-infantry": 42,
    "hovercraft": 6,
    "technocrat-infantry": 12,
    "engineer": 3,
    "crawler": 6,
    "heavy-beamer": 2,
}


def assert_legal_setup(game):
    forces = Counter()
    platforms = [b.hex for b in game.bodies.values() if b.kind == "attack-platform"]
    crustals = [h for b in game.bodies.values() if b.side == ZIEGLER for h in b.hexes]
    for unit in game.units.values():
        forces[unit.kind] += unit.squads
        assert unit.hex in (
            platforms if unit.side == TECHNOCRAT else [*crustals, *map(hx, CENTRAL)]
        )
    assert (forces, len(crustals), len(set(crustals + platforms))) == (FORCES, 18, 23)
    assert [game.map.distance(h, "0909") for h in platforms] == [8] * 5
    assert {game.map.terrain(h) for h in crustals + platforms} == {"molten"}
    assert (game.turn, game.phase, dice(game)) == (1, A, [])


def free():
    return hexnb.new("hot-spot", seed=1, options={"setup": "free"}, overrides=PINNED)


def deploy(game, kind, spot, choice=None):
    game.apply(game.action("deploy", unit=KINDS.get(kind, kind), to=hx(spot), choice=choice))


@pytest.mark.checklist(1)
def test_the_map_is_central_and_molten_rock():
    sheet = hexnb.new("hot-spot").map
    assert (set(map(qr, sheet.hexes_of("central"))), len(sheet.hexes_of("molten"))) == (
        CENTRAL,
        210,
    )


@pytest.mark.checklist(3, 4, 5, 6)
def test_the_default_setup():
    game = hexnb.new("hot-spot")
    assert_legal_setup(game)
    assert {name: at(game, name) for name in "ABCDFGHIJL"} == {
        **{"A": "-5,-2", "B": "-3,6", "C": "-6,3", "D": "1,6"},
        **{"F": "-1,-5 -2,-5", "G": "-1,4 -1,3", "H": "-4,1 -3,1", "I": "-6,6 -5,6"},
        **{"J": "3,3 4,3 3,4", "L": "-1,-3 -2,-2 -3,-1"},
    }
    assert [at(game, f"platform-{n}") for n in range(1, 6)] == [f"8,{r}" for r in range(-6, -1)]
    assert {qr(u.hex): stack(game, qr(u.hex)) for u in game.units.values()} == {
        **{h: ["Z3"] for h in (*CENTRAL, "3,3", "-2,-2")},
        "0,0": ["Z3", "Z3", "hovercraft", "hovercraft"],
        **{h: ["Z3", "hovercraft"] for h in ("-1,-5", "-1,4", "-4,1", "-6,6")},
        **{h: ["crawler", "T3", "engineer"] for h in ("8,-6", "8,-4")},
        **{h: ["crawler", "beamer", "T3"] for h in ("8,-5", "8,-3")},
        "8,-2": ["crawler", "crawler", "engineer"],
    }


@pytest.mark.checklist(2, 3, 4, 5, 6)
def test_free_setup():
    game = free()
    deploy(game, "long", "4,0", "E")
    for spot, facing in (("2,0", "W"), ("2,-1", "E"), ("5,0", "E"), ("8,0", "W")):
        with refused("3.2"):
            deploy(game, "two", spot, facing)
    with refused("3.2"):
        deploy(game, "attack-platform", "8,0")
    deploy(game, "long", "4,1", "E")
    deploy(game, "triangle", "-4,0", "E")
    deploy(game, "triangle", "-4,4", "NE")
    for r in (-3, -4, -5):
        deploy(game, "two", f"3,{r}", "E")
    for kind, spot in (("one", "6,0"), ("z", "6,0"), ("crawler", "0,0")):
        with refused("3.2"):
            deploy(game, kind, spot)
    for _ in range(9):
        deploy(game, "z", "4,0", 2)
    with refused("9.1"):
        deploy(game, "hovercraft", "4,0")
    with refused("HO-3"):
        game.end_phase()
    rng = Random(1)
    while game.to_act == ZIEGLER:
        game.apply(rng.choice(game.actions()))
    assert stack(game.view(TECHNOCRAT), "4,0") == ["Z2", *["unknown"] * 8]
    with refused("3.3"):
        deploy(game, "attack-platform", "7,0")
    for r in range(5):
        deploy(game, "attack-platform", f"-8,{r}")
    with refused("3.3"):
        deploy(game, "engineer", "0,0")
    while game.phase == "setup":
        game.apply(rng.choice(game.actions()))
    assert_legal_setup(game)


def test_a_refusal_at_set_up_says_whether_the_limit_is_printed_or_ours():
    game = free()
    for r in range(5):
        deploy(game, "one", f"-5,{r}")
    with refused("HO-61"):
        deploy(game, "one", "5,0")
    deploy(game, "long", "4,-3", "E")
    deploy(game, "long", "4,-2", "E")
    deploy(game, "triangle", "4,1", "E")
    with refused("HO-61"):  # It would leave one hex, with no one-hex crustal in the box.
        deploy(game, "triangle", "0,4", "E")
    deploy(game, "two", "0,4", "E")
    with refused("3.2"):  # It would make 19 hexes.
        deploy(game, "triangle", "0,-5", "E")


@pytest.mark.checklist(7)
def test_phases_run_from_a_to_h():
    game = field("2*Z1 0,0; crawler 1,0; crawler -1,0; one 5,0; engineer 5,0")
    seen = []
    while game.turn == 2:
        seen.append((game.phase, game.to_act))
        if game.phase == B:
            move(game, "z-1", "1,0")
            move(game, "z-2", "-1,0")
        if game.phase == F:
            edit(game, "z-2", hex=hx("0,-1"))
            move(game, "crawler-1", "0,0")
            move(game, "crawler-2", "0,-1")
        game.end_phase(dice=[1, 1] if game.phase == C else None)
    assert seen == list(zip(PHASES, [ZIEGLER] * 4 + [TECHNOCRAT] * 4, strict=True))


def test_an_edited_body_takes_its_riders_along_and_rolls_nothing():
    game = field("two 4,0 E; Z1 4,0; crawler 3,0")
    edit(game, "F", hex=hx("2,0"), facing="W", damage=2)
    assert (at(game, "z-1"), at(game, "crawler-1"), dice(game)) == ("2,0", "3,0", [])
    game.remove("crustal-f")
    assert not game.units and not game.bodies


@pytest.mark.parametrize(
    ("name", "fields", "told"),
    [
        ("F", {"facing": "N"}, "facing"),
        ("F", {"facing": 3}, "facing"),
        ("F", {"damage": -1}, "damage"),
        ("F", {"damage": None}, "damage"),
        ("F", {"damage": "1"}, "damage"),
        ("F", {"damge": 1}, "damage"),
        ("F", {"side": "pirates"}, "side"),
        ("F", {"kind": "long-crustal"}, "kind"),
        ("F", {"hex": "1109"}, "overlap"),
        ("F", {"hex": "3030"}, "off the map"),
        ("F", {"hex": "here"}, "hex"),
        ("platform-1", {"side": ZIEGLER}, "Technocrat"),
        ("platform-1", {"neutralized": True}, "crustals"),
        ("z-1", {"squads": 4}, "squads"),
        ("z-1", {"hex": "1509"}, "molten"),
    ],
)
def test_a_bad_edit_says_why_and_changes_nothing(name, fields, told):
    game = field("two 4,0 E; Z1 4,0; platform -5,0")
    before = game.position, game.step
    with pytest.raises(hexnb.HexnbError, match=told):
        edit(game, name, **fields)
    assert (game.position, game.step) == before


def test_attackers_carried_off_after_a_jump_forget_their_way_back():
    game = field("one 2,0; Z1 2,0; crawler 1,0", F)
    move(game, "crawler-1", "2,0")
    game.jump(phase=A)
    move(game, "A", "5,0")
    assert (at(game, "crawler-1"), piece(game, "crawler-1").came_from) == ("5,0", None)


def entry(kind, h, more=""):
    return f'{{ kind = "{kind}", hex = "{h}"{more} }}'


RAFT, GUARD = entry("one-hex-crustal", "1309"), entry("hovercraft", "0909")


@pytest.mark.parametrize(
    ("entries", "told"),
    [
        ([RAFT, GUARD, entry("two-hex-crustal", "1409"), GUARD], "unit 3: .*overlap Crustal A"),
        ([GUARD, entry("one-hex-crustal", "1009"), GUARD], "unit 2: .*overlap Central"),
        ([GUARD, entry("one-hex-crustal", "3030"), GUARD], "unit 2: .*off the map"),
        ([GUARD, entry("one-hex-crustal", "1309", ", damage = -1"), GUARD], "unit 2: The damage"),
        ([RAFT, entry("crawler", "1409"), GUARD], "unit 2: 1409 is molten"),
        ([RAFT, entry("crawler", "1309", ", squads = 2"), GUARD], "unit 2: The squads"),
        ([RAFT, *[GUARD] * 11], "unit 11: 0909 has room for 0"),
        ([*[GUARD] * 9, *[entry("crawler", "0909")] * 5], "unit 13: 0909 has room for 0"),
    ],
)
def test_a_scenario_file_is_told_which_unit_is_at_fault(tmp_path, entries, told):
    path = tmp_path / "mine.toml"
    path.write_text(f'game = "hot-spot"\nbase = "sandbox"\nunits = [{", ".join(entries)}]\n')
    with pytest.raises(hexnb.InvalidFile, match=told):
        hexnb.load(path)
