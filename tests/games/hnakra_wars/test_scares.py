"""Scare tactics, and taking armor off."""

import pytest

from tests.games.hnakra_wars.helpers import (
    GUN,
    commit,
    dead,
    do,
    faces,
    field,
    fight,
    finish_turn,
    new,
    of,
    refused,
    shoot,
    yells,
)


def menaced(hross, *hexes, others=(), **options):
    """Start an Attack Segment with a hnakra in each hex, all of which charged the hross."""
    options = {"scare_chance": 6, **options}
    game, prey, *rest = fight(hross, *(f"hnakra {h}" for h in hexes), *others, **options)
    for hnakra in rest[: len(hexes)]:
        game.edit(hnakra, prey=prey)
    return game, prey, *rest


def scared(game, *dice):
    return [event.units[0] for event in of(commit(game.fork(), *dice), "retreat")]


@pytest.mark.checklist(57)
@pytest.mark.parametrize("chance", range(1, 6))
def test_a_scare_is_tried_at_the_agreed_chance(chance):
    game, hross, _ = menaced("sword 1015", "1014", scare_chance=chance)
    assert scared(game, chance, 1) == [hross]
    assert scared(game, chance + 1) == []
    with refused("dice"):
        scared(game, chance + 1, 1)


@pytest.mark.checklist(57)
def test_no_scare_without_a_charge_that_fell_short():
    fled, *_ = fight("sword 1015", "hnakra 1014", scare_chance=6)
    for game in (
        fled,
        menaced("sword 1015", "1015")[0],
        menaced("sword 1015", "1014", scare_chance=0)[0],
        menaced("sword 1015", "1012")[0],
    ):
        assert not of(commit(game), "scare", "retreat")


@pytest.mark.checklist(23, 57)
def test_a_hnakra_that_stops_short_beside_another_hross_both_scares_and_bites():
    game, prey, hnakra, other = menaced("sword 1015", "1014", others=["blue sword 1014"])
    events = commit(game, 1, 6)
    assert [event.units for event in of(events, "battle", "retreat")] == [(hnakra, other), (prey,)]


@pytest.mark.checklist(58, 59)
@pytest.mark.parametrize(("h", "panics"), [("1014", [1, 2]), ("1013", [1])])
def test_only_the_prey_rolls_and_four_resists(h, panics):
    game, hross, *_ = menaced("sword 1015", h, others=["sword 1015"])
    assert [scared(game, die) for die in range(1, 7)] == [
        [hross] * (d in panics) for d in range(1, 7)
    ]


@pytest.mark.checklist(60)
@pytest.mark.parametrize(
    ("kind", "armored"),
    [("tank", True), ("grenades", False), ("stupid-hross", True), ("unarmed", True)],
)
def test_the_scared_lose_all_but_their_armor(kind, armored):
    game, name, _ = menaced(f"{kind} 1015", "1014")
    game.edit(name, armored=armored)
    events, hross = commit(game, 1), game.units[name]
    assert (hross.kind, hross.charges, hross.bomb, hross.armored) == (
        "unarmed",
        None,
        False,
        armored,
    )
    assert (hross.hex, yells(events)) == ("1016", ["shriek"])
    assert max(game.map.distance("1016", h) for h in game.reach(name)) == (11 if armored else 13)


def test_scared_hrossa_can_still_be_told_apart_in_the_log():
    game, sword, _, gun, second = menaced(
        "sword 1015", "1014", others=[f"{GUN} 1015", "hnakra 1014"]
    )
    game.edit(second, prey=gun)
    commit(game, 1, 1)
    game.move([sword, gun], "1020")
    assert game.log[-1].text != game.log[-2].text


@pytest.mark.checklist(61, 63)
@pytest.mark.parametrize(
    ("start", "hexes", "ends"),
    [
        ("1015", ["1013"], {"1016"}),
        ("1015", ["1215"], {"0915", "0916"}),
        ("1030", ["1029"], {"1030"}),
        ("0115", ["0213"], {"0116"}),
        ("1015", ["1014", "1016"], {"1016", "1014"}),
    ],
)
def test_one_retreat_directly_away(start, hexes, ends):
    game, *_ = menaced(f"sword {start}", *hexes)
    turns = [of(commit(game.fork(seed), *[1] * len(hexes)), "retreat") for seed in range(12)]
    assert {tuple(event.path[-1] for event in events) for events in turns} == {(h,) for h in ends}


@pytest.mark.checklist(62)
def test_a_dying_hnakra_still_scares_and_its_killer_shrieks():
    game, gun, hnakra = menaced(f"{GUN} 1015", "1014")
    after, events = shoot(game, gun, hnakra, 1, 3)
    assert (dead(events), after.units[gun].kind, yells(events)) == ({hnakra}, "unarmed", ["shriek"])


@pytest.mark.checklist(64)
def test_armor_stays_on_without_the_optional_rule():
    game, hross = field("sword 1010")
    assert game.units[hross].armored
    with refused("Hross Armor"):
        do(game, "shed-armor", hross)
    with refused("Hross Armor"):
        do(new("short", setup="free"), "deploy", "sword", to="1010", choice="unarmored")
    game = new("short", setup="free", unarmored=True)
    do(game, "deploy", "sword", to="1010", choice="unarmored")
    assert not game.units[hross].armored


@pytest.mark.checklist(65, 66)
def test_armor_comes_off_after_the_move_and_for_good():
    game, hross, tank = field("sword 1001", "tank 1019", unarmored=True)
    with refused("HN-38"):
        do(game, "shed-armor", tank)
    do(game, "shed-armor", hross)
    with refused("Movement"):
        game.move(hross, "1012")
    assert game.units[hross].armored
    commit(game)
    assert not game.units[hross].armored
    with refused("Hross Armor, HN-38"):
        do(game, "shed-armor", hross)
    finish_turn(game)
    assert "1013" in game.reach(hross) and "1014" not in game.reach(hross)
    with refused("HN-38"):
        do(game, "shed-armor", hross)


@pytest.mark.checklist(67, 68)
@pytest.mark.parametrize(("edition", "sixths"), [(1, [2, 2, 1, 0]), (2, [1, 1, 1, 0])])
def test_shed_armor_can_be_thrown_at_a_hnakra_on_that_turn(edition, sixths):
    game, gun, rival = field(f"{GUN} 1010", "blue sword 1009", unarmored=True, edition=edition)
    do(game, "shed-armor", gun)
    commit(game)
    hnakra = game.place("hnakra", "1014").id
    for target, rule in ((hnakra, "Combat"), (rival, "Hross Armor, HN-39")):
        with refused(rule):
            do(game, "attack", gun, target=target, choice="armor")
    for distance, expected in enumerate(sixths):
        game.edit(hnakra, hex=f"10{10 + distance}")
        assert faces(game, gun, hnakra, "armor").count("X") == expected
    game.attack(gun, hnakra)
    game, events = shoot(game, gun, hnakra, 6, choice="armor")
    assert (len(of(events, "battle")), dead(events)) == (1, set())
    game.jump(phase="attack")
    with refused("Hross Armor, HN-39"):
        do(game, "attack", gun, target=hnakra, choice="armor")
