"""What the board is told of goals, standings, battles and threats."""

from functools import cache

import pytest

import hexnb
from hexnb.board.citations import look_up
from hexnb.games.classic.rules import combat
from hexnb.games.classic.rules.movement_phase import refreshed
from tests.games.classic.helpers import battle, design
from tests.games.hack_and_sack.looking import chances, presenter_of, small_print
from tests.games.hnakra_wars.test_presenter import cards, looks
from tests.inside import state_of
from tests.playing import DESIGNS, Hands

NAMES = ["crow-ridge", "pocket", "salt-road", *DESIGNS]


def start(name):
    return hexnb.new(*((DESIGNS[name],) if name in DESIGNS else ("classic", name)), seed=1)


@cache
def played(name):
    game = start(name)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay()
    return game


@pytest.mark.parametrize("name", NAMES)
def test_every_battle_has_a_card_with_its_true_odds_for_every_viewer(name):
    game = played(name)
    for viewer in (*game.sides, None):
        found = list(cards(game, viewer))
        assert found
        for before, event, card in found:
            truth = refreshed(before) if before.setup.has_secrets else before
            units = truth.living(event.units)
            attackers = [unit for unit in units if unit.side == event.side]
            hexes = [unit.hex for unit in units if unit.side != event.side]
            assert chances(card) == combat.odds(truth, attackers, hexes).chances
            assert sum(chances(card).values()) == 1 and chances(card)[card.result] > 0
            assert event.text.endswith(f"({card.result}).")
            assert event.path[0] == attackers[0].hex and event.path[-1] in hexes


def test_a_preview_is_a_card_in_words_with_the_attackers_best_result_first():
    table = {"columns": ["1:1"], "rows": "AE\nNE\nDR\nDR\nEX\nDE"}
    game = design("foot 0403", "militia 0404", phase="red-combat", combat=table)
    board = Hands(game.board()).board
    card = board._session.controls.spots["0404"].preview[0]
    assert (card.attacker.strength, card.defender.strength) == ("Attack 4", "Defense 3")
    assert [(c.words, c.chance * 6, c.favors) for c in card.chances[:2] + card.chances[-1:]] == [
        ("Defender eliminated", 1, "attacker"),
        ("Defender retreats", 2, "attacker"),
        ("Attacker eliminated", 1, "defender"),
    ]
    board.close()


@pytest.mark.parametrize("name", NAMES)
def test_the_sources_add_up_to_the_standings_and_every_loss_has_its_hex(name):
    game = played(name)
    presenter, state = presenter_of(game), state_of(game)
    table = presenter.score_sources(state, game.log)
    assert "Other" not in [row[0] for row in table.rows]
    for n, side in enumerate(game.sides, 1):
        assert sum(float(row[n]) for row in table.rows) == presenter.standing(state, side)
    marked = (*presenter.losses, *presenter.fights, *presenter.moves, *presenter.reported)
    assert all(event.path for event in game.log if event.kind in marked)
    assert all(len(presenter.goal(state, side)) < 200 for side in (*game.sides, None))


def test_an_objective_counts_toward_the_standing_while_it_is_held():
    terms = {"hexes": {"0403": 5}, "per_unit": 2, "tie": "blue"}
    game = battle("DE", "foot 0403", "militia 0404", "militia 0707", victory=terms)
    game.attack("foot-1", "0404")
    presenter, state = presenter_of(game), state_of(game)
    assert (game.score["red"], presenter.standing(state, "red")) == (2, 7)
    assert presenter.score_sources(state, game.log).rows == [
        ["Objectives", "5", "0"],
        ["Enemies eliminated", "2", "0"],
    ]
    assert presenter.goal(state, "red") == (
        "Lead after turn 3, by holding 0403 and by eliminating enemies. A tie goes to Blue."
    )


def test_the_enemys_reach_is_its_next_move_even_if_it_has_just_moved():
    game = design("foot 0101", "militia 0707")
    game.move("foot-1", "0102")
    reach = presenter_of(game).enemy_reach(state_of(game), "blue")
    assert "0105" in reach and "0106" not in reach


def test_doing_nothing_takes_one_click_a_phase():
    game = design("foot 0403", "militia 0404")
    hands = Hands(game.board())
    hands.press("End phase", "End phase")
    assert game.phase == "blue-movement"
    hands.board.close()


def test_a_click_selects_a_friend_who_has_yet_to_move_and_joins_one_who_has():
    game = design("foot 0101", "horse 0102", "guns 0103", "militia 0707", rules={"stacking": 2})
    hands = Hands(game.board())
    hands.click("0101", "0102")
    assert (hands.board.selected, game.step) == ("horse-1", 0)
    hands.click("0202", "0101", "0202")
    assert game.units["foot-1"].hex == "0202"
    hands.board.close()


def test_a_drag_joins_a_friend_who_has_yet_to_move():
    game = design("foot 0101", "horse 0102", "militia 0707", rules={"stacking": 2})
    hands = Hands(game.board())
    hands.send(t="drop", piece="foot-1", hex="0102")
    assert game.units["foot-1"].hex == "0102"
    hands.board.close()


@pytest.mark.parametrize("name", NAMES)
def test_all_print_on_the_map_is_11_pixels_high_at_the_opening_zoom(name):
    game = start(name)
    game.players = dict.fromkeys(game.sides[1:], "novice")
    assert {text for session in looks(game) for text in small_print(session)} == set()


@pytest.mark.parametrize("name", NAMES)
def test_a_small_design_opens_on_its_whole_sheet_with_the_key(name):
    game = start(name)
    presenter, state = presenter_of(game), state_of(game)
    home, zoom = presenter.home(state, [], presenter.elbow_room), presenter.legible(state)
    assert home == presenter.sheet(state).bounds
    assert home.width * zoom <= 1040 and home.height * zoom <= 650


def test_every_name_that_the_rules_cite_opens_a_rule():
    refusals = "Terrain", "Stacking", "Zones of control", "Ranged fire", "Compulsory attacks"
    logged = {event.rule for name in NAMES for event in played(name).log}
    assert [n for n in {*refusals, *logged, "Supply", "Exits"} if not look_up("classic", n)] == []
