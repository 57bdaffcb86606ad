"""Attacks, bites, kills and explosions."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.games.hnakra_wars.helpers import (
    GUN,
    commit,
    dead,
    do,
    faces,
    fight,
    kill,
    of,
    refused,
    rough,
    shoot,
    weapon,
    yells,
)

both_editions = pytest.mark.parametrize("edition", [1, 2])


@pytest.mark.checklist(20)
def test_a_hross_makes_one_attack_and_strengths_are_never_pooled():
    game, one, two, first, second = fight(
        f"{GUN} 1010", f"{GUN} 1010", "hnakra 1011", "hnakra 1012"
    )
    with refused("HN-16"):
        game.attack(one, [first, second])
    with refused("HN-16"):
        game.odds([one, two], first)
    game.attack(one, first)
    game.attack([one, two], second)
    events = commit(game, 2, 2)
    assert [event.units for event in of(events, "battle")] == [(one, second), (two, second)]
    assert not dead(events)


@pytest.mark.checklist(21, 22)
@both_editions
def test_any_other_counter_in_range_is_a_target(edition):
    game, sword, friend, rival, beside = fight(
        "sword 1010", "sword 1010", "blue sword 1010", "hnakra 1011", edition=edition
    )
    assert {a.target for a in game.actions() if a.unit == sword} == {friend, rival}
    for victim in (friend, rival):
        after, events = shoot(game, sword, victim, 6)
        assert (dead(events), after.score) == ({victim}, {"red": 0, "blue": 0})
    with refused("Combat"):
        game.attack(sword, beside)
    with refused("Combat, HN-17"):
        game.attack(sword, sword)


@pytest.mark.checklist(23)
def test_a_hnakra_bites_once_and_prefers_its_prey():
    game, red, blue, hnakra = fight("sword 1010", "blue sword 1010", "hnakra 1010")

    def bites():
        turns = (of(commit(game.fork(seed)), "battle") for seed in range(12))
        return {tuple(event.units for event in events) for events in turns}

    assert bites() == {((hnakra, red),), ((hnakra, blue),)}
    game.edit(hnakra, prey=blue)
    assert bites() == {((hnakra, blue),)}


def test_hneraki_leave_each_other_alone():
    game, *_ = fight("sword 2020", "hnakra 1010", "hnakra 1010")
    assert not of(commit(game), "battle")


@pytest.mark.checklist(32)
def test_a_bite_is_strength_8_and_flippers_are_4():
    game, hross, hnakra = fight("unarmed 1010", "hnakra 1010", edition=1)
    assert (game.counters["hnakra"].strength, game.counters["unarmed"].strength) == (8, 4)
    assert faces(game, hross, hnakra) == "-----X"
    assert [die for die in range(1, 7) if dead(commit(game.fork(), die))] == [6]


@pytest.mark.checklist(24)
@both_editions
def test_the_dying_still_attack_and_score(edition):
    game, sword, hnakra = fight("sword 1010", "hnakra 1010", edition=edition)
    after, events = shoot(game, sword, hnakra, 6, 6)
    assert (dead(events), after.score["red"]) == ({sword, hnakra}, 1)


@pytest.mark.checklist(9, 24)
def test_the_seat_that_plots_first_gains_nothing():
    game, red, blue = fight(f"{GUN} 1010", f"blue {GUN} 1012")
    game.attack(red, blue)
    game.end_phase()
    game.attack(blue, red)
    losses = Counter()
    for dice in product(range(1, 7), repeat=2):
        losses.update(dead(commit(game.fork(), *dice)))
    assert losses == {red: 18, blue: 18}


@pytest.mark.checklist(26)
def test_terrain_never_changes_an_attack():
    setting = fight(f"{GUN} 1010", "hnakra 1012", overrides=rough("1010", "1011", "1012"))
    assert kill(*setting) == Fraction(2, 3)


@pytest.mark.checklist(27, 28)
def test_an_empty_weapon_attacks_as_flippers_and_does_not_explode():
    game, tank, hnakra = fight("tank 1010", "hnakra 1010")
    game.edit(tank, charges=0)
    assert faces(game, tank, hnakra) == "-----X"
    after, events = shoot(game, tank, hnakra, 1, 6)
    assert (after.units[tank].kind, after.units[tank].charges) == ("tank", 0)
    assert not of(events, "blast")
    game.edit(hnakra, hex="1011")
    with refused("Combat, HN-26"):
        game.attack(tank, hnakra)


def test_overkill_spends_charges_and_scores_once():
    game, one, two, hnakra = fight("grenades 1010", "grenades 1010", "hnakra 1012", edition=1)
    after, _ = shoot(game, [one, two], hnakra, 6, 6)
    assert ([unit.charges for unit in after.units.values()], after.score["red"]) == ([2, 2], 1)


def test_odds_use_the_ordered_weapon_whether_asked_by_id_or_by_hex():
    game, hross, hnakra = fight("grenades 1010", "hnakra 1010")
    do(game, "attack", hross, target=hnakra, choice="unarmed")
    for target in (hnakra, "1010"):
        assert game.odds(hross, target).losses == {hnakra: Fraction(1, 6)}


@pytest.mark.checklist(29)
def test_an_exploding_body_dies_only_by_going_off():
    game, body, hnakra, _ = fight("exploding-body 1010", "hnakra 1010", "hnakra 1011", edition=1)
    assert game.odds(body, hnakra).losses == {body: 1, hnakra: 1}
    assert dead(shoot(game, body, hnakra, 1, 1)[1]) == {body, hnakra}
    assert dead(shoot(game, body, hnakra, 1, 1, choice="unarmed")[1]) == set()


@pytest.mark.checklist(30)
@pytest.mark.parametrize("killers", [1, 2, 3, 4])
def test_a_kill_is_split_among_the_players_who_rolled_it(killers):
    sides = ("red", "blue", "green", "gold")
    game, hnakra, *guns = fight("hnakra 1010", *(f"{s} {GUN} 1011" for s in sides), seats=4)
    for gun in guns[:-1]:
        game.attack(gun, hnakra)
        game.end_phase()
    game.attack(guns[-1], hnakra)
    commit(game, *[6] * killers, *[1] * (4 - killers))
    assert list(game.score.values()) == [Fraction(1, killers)] * killers + [0] * (4 - killers)


@pytest.mark.checklist(43, 44, 47)
def test_a_blast_rolls_for_everyone_in_seven_hexes():
    ring = ["1009", "1011", "0910", "0911", "1110"]
    game, thrower, _, *caught = fight(
        "grenades 1111",
        "hnakra 1012",
        "sword 1011",
        "blue sword 1011",
        *(f"hnakra {h}" for h in ring[:1] + ring[2:]),
    )
    after, events = shoot(game, thrower, "1010", *[6] * 7)
    assert sorted(event.units[1] for event in of(events, "blast")) == sorted([thrower, *caught])
    assert (dead(events), after.score["red"]) == ({thrower, *caught}, 4)


@pytest.mark.checklist(45)
@pytest.mark.parametrize(("armored", "lowest"), [(True, 6), (False, 4)])
def test_armor_counts_against_a_blast_and_range_does_not(armored, lowest):
    game, thrower, victim = fight("grenades 1001", "blue sword 1008")
    game.edit(victim, armored=armored)
    fatal = [die for die in range(1, 7) if dead(shoot(game, thrower, "1007", die)[1])]
    assert fatal == [*range(lowest, 7)]


@pytest.mark.checklist(47)
def test_aiming_at_a_hex():
    game, gun, thrower, *_ = fight(f"{GUN} 1001", "grenades 1101", "hnakra 1004", "hnakra 1004")
    with refused("Explosions, HN-31"):
        game.attack(gun, "1003")
    with refused("HN-31"):
        game.attack(thrower, "1004")
    with refused("Combat"):
        game.attack(thrower, "1108")
    after, events = shoot(game, thrower, "1101", 1, 1)  # Alone there, so the hex counts as empty.
    assert (after.units[thrower].charges, of(events, "battle")[0].dice) == (2, ())
    first, thrower = fight("grenades 1001", edition=1)
    with refused("Explosions, HN-31"):
        first.attack(thrower, "1003")


@pytest.mark.checklist(48)
def test_a_blast_sets_off_nothing_else():
    game, thrower, body, _ = fight("grenades 1001", "blue exploding-body 1005", "hnakra 1006")
    _, events = shoot(game, thrower, "1004", 6)
    assert (dead(events), len(of(events, "blast"))) == ({body}, 1)


def test_a_counter_that_another_has_killed_is_still_rolled_for():
    game, gun, thrower, hnakra = fight(f"{GUN} 1003", "blue grenades 1001", "hnakra 1005")
    game.attack(gun, hnakra)
    game.end_phase()
    game.attack(thrower, hnakra)
    commit(game, 6, 1, 6)
    assert game.score == {"red": Fraction(1, 2), "blue": Fraction(1, 2)}


def test_the_odds_of_a_blast_equal_what_every_fall_of_the_dice_gives():
    game, gun, hnakra = fight(f"{GUN} 1010", "hnakra 1011", overrides=weapon(8, explosion=10))
    odds, losses = game.odds(gun, hnakra), Counter()
    game.attack(gun, hnakra)
    for dice in product(range(1, 7), repeat=3):
        twin = game.fork()
        twin.end_phase(dice=dice[:2] if dice[0] >= 5 else dice)  # A dead target takes no blast die.
        losses.update(set(game.units) - set(twin.units))
    assert odds.losses == {name: Fraction(count, 216) for name, count in losses.items()}
    assert odds.losses == {hnakra: Fraction(2, 3), gun: Fraction(1, 3)}


def test_a_warhead_is_an_ordinary_attack():
    game, warhead, hnakra = fight("nuclear-warhead 1001", "hnakra 1020")
    after, events = shoot(game, warhead, hnakra, 1)
    assert (dead(events), after.result, after.turn) == ({hnakra}, None, 2)


@pytest.mark.checklist(69)
@pytest.mark.parametrize(("die", "yell"), [(6, "cheer"), (1, "curse")])
def test_only_those_who_attacked_yell(die, yell):
    game, gun, _, hnakra = fight(f"{GUN} 1010", f"{GUN} 1010", "hnakra 1011")
    assert yells(shoot(game, gun, hnakra, die)[1]) == [yell]
