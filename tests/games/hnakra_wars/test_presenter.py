"""What the board is told of goals, standings, rolls and threats, and how it can be read."""

from fractions import Fraction

import pytest

import hexnb
from hexnb.drawing.scene import Text, flatten
from hexnb.engine.events import seen_by
from hexnb.engine.position import Position
from tests.games.hack_and_sack.looking import chances, played, presenter_of, small_print
from tests.games.hnakra_wars.helpers import GUN, commit, do, field, fight, new, result_of
from tests.inside import moment_of, rules_of, state_of
from tests.playing import Hands


def cards(game, viewer):
    """Yield the true position before each fight, its event, and the card that a viewer gets."""
    presenter = presenter_of(game)
    for moment in moment_of(game).story():
        for n, event in enumerate(moment.events):
            if event.kind in presenter.fights:
                kept = [state for state, logged in moment.keyframes if logged <= n]
                before = kept[-1] if kept else moment.before.state
                seen = Position(rules_of(game), before).observe(viewer).state
                yield before, event, presenter.battle(seen, *seen_by(viewer, [event]))


# The lowest modified die that kills, by column, from the two printed charts.
KILLS_FROM = {
    1: {"1-3": 99, "4-5": 6, "6-8": 5, "9-12": 4, "13-19": 3, "20-39": 2, "40-54": 1},
    2: {"3 or less": 99, "4-6": 6, "7-9": 5, "10-12": 4, "13-15": 3, "16-18": 2, "19 or more": 1},
}


@pytest.mark.parametrize("viewer", ["red", "blue", None])
@pytest.mark.parametrize(("edition", "level"), [(1, "novice"), (2, "novice"), (2, "random")])
def test_every_roll_of_a_game_has_a_card_with_the_charts_chances(edition, level, viewer):
    game = new("great-hunt", edition=edition, unarmored=True)
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay()
    found = list(cards(game, viewer))
    assert len(found) > 20
    for _, event, card in found:
        assert sum(chances(card).values()) == 1 and chances(card)[card.result] > 0
        if event.column:
            pips = sum(int(w.rstrip(",:")) for w in event.text.split() if w[0] in "+-")
            dice = (min(6, die + (pips if edition == 1 else 0)) for die in range(1, 7))
            kills = sum(die >= KILLS_FROM[edition][event.column] for die in dice)
            assert 1 - chances(card).get("miss", 0) == Fraction(kills, 6)
            assert card.result == result_of(event)


def test_a_card_knows_the_weapon_of_an_order_that_was_secret():
    game, grenades, hnakra = fight("grenades 1010", "hnakra 1010")
    do(game, "attack", grenades, target=hnakra, choice="unarmed")
    commit(game, 6, 1)
    (_, event, flippers), (*_, bite) = cards(game, "blue")
    assert event.text.startswith("Red Grenades 1 attacks Hnakra 1 with bare flippers.")
    assert (chances(flippers)["X"], flippers.result) == (Fraction(1, 6), "X")
    assert (chances(bite)["X"], bite.result) == (Fraction(1, 6), "miss")


def test_a_card_allows_for_house_rules():
    @hexnb.rule("result")
    def thick_skin(battle):
        if battle.roll("skin") <= 3:
            battle.result = "miss"

    game, gun, hnakra = fight(f"{GUN} 1010", "hnakra 1011", seats=1)
    game = game.fork(rules=[thick_skin])
    game.attack(gun, hnakra)
    game.end_phase(dice=[6, 1])
    ((*_, card),) = cards(game, None)
    assert (chances(card)["X"], card.result) == (Fraction(4, 6) / 2, "miss")


def test_a_scare_from_one_hex_works_on_a_one_or_a_two():
    game, *_ = field(f"{GUN} 1014", "hnakra 1001", seats=1, charge_chance=6, scare_chance=6)
    game.end_phase()
    game.end_phase(dice=[2])
    ((*_, card),) = cards(game, None)
    assert (chances(card)["panic"], card.result) == (Fraction(1, 3), "panic")


@pytest.mark.parametrize("scenario", ["great-hunt", "free-for-all", "short", "long"])
def test_the_sources_add_up_to_the_standings_and_every_loss_has_its_hex(scenario):
    game = played("hnakra-wars", scenario, 2, turns=8)
    presenter, state = presenter_of(game), state_of(game)
    table = presenter.score_sources(state, game.log)
    assert "Other" not in [row[0] for row in table.rows]
    for n, side in enumerate(game.sides, 1):
        assert sum(float(row[n]) for row in table.rows) == presenter.standing(state, side)
    marked = (*presenter.losses, *presenter.fights, *presenter.moves)
    assert all(event.path for event in game.log if event.kind in marked)


def test_the_sources_tell_lone_kills_from_shares_and_fines():
    units = *[f"{GUN} 1510"] * 3, f"blue {GUN} 1512", "hnakra 1511", "hnakra 1509"
    game, one, two, three, blue, shared, lone = fight(*units, scenario="great-hunt")
    for hross, target in ((one, shared), (two, lone), (three, blue)):
        game.attack(hross, target)
    game.end_phase()
    game.attack(blue, shared)
    commit(game, 6, 6, 6, 6)
    assert presenter_of(game).score_sources(state_of(game), game.log).rows == [
        ["Hnéraki killed alone", "1", "0"],
        ["Shared kills", "0.5", "0.5"],
        ["Fines for hrossa", "-1", "0"],
    ]


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ("great-hunt", "in 8 turns. Each scores 1, and any hross (seal) that you kill costs 1"),
        ("skirmish", "in 4 turns"),
        ("short", "unaided kills"),
        ("long", "always flee"),
        ("doing-nothing", "nobody wins"),
        ("free-for-all", "in 8 turns. Each scores 1."),
        ("sandbox", "Nobody wins"),
    ],
)
def test_the_goal_is_the_scenarios_own(scenario, words):
    game = new(scenario)
    goal = presenter_of(game).goal(state_of(game), "red")
    assert words in goal and len(goal) <= 150


def test_the_enemys_reach_is_that_of_hneraki_and_rivals():
    game, *_ = field("sword 3030", "hnakra 0101", "blue sword 3001")
    reach = presenter_of(game).enemy_reach(state_of(game), "red")
    assert {"0113", "3011"} <= reach and not {"0114", "3012", "3029"} & reach


def looks(game):
    """Play a game with a board open, and yield what it shows before each decision."""
    hands = Hands(game.board())
    while not game.result and game.turn < 3:
        if game.to_act in game.players:
            game.autoplay()
            continue
        yield hands.board._session
        game.apply(game.hint().action)
    hands.board.close()


@pytest.mark.parametrize("scenario", ["skirmish", "pressure-ridge", "long", "free-for-all"])
def test_all_print_on_the_map_is_11_pixels_high_at_the_opening_zoom(scenario):
    game = hexnb.new("hnakra-wars", scenario, seed=1, players={"blue": "novice"})
    assert {text for session in looks(game) for text in small_print(session)} == set()


@pytest.mark.parametrize("scenario", ["skirmish", "great-hunt", "pressure-ridge"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_hunt_opens_with_every_counter_in_sight(scenario, seats):
    game = new(scenario, seats=seats)
    presenter, state = presenter_of(game), state_of(game)
    home, zoom = presenter.home(state, [], presenter.elbow_room), presenter.legible(state)
    assert home.width * zoom <= 1040 and home.height * zoom <= 650


def test_a_counter_fits_its_hex_and_shows_the_number_in_its_name():
    game = new("great-hunt", seats=4)
    for name in [f"hnakra-{n}" for n in range(7, 13)]:
        game.remove(name)
    for piece in presenter_of(game).pieces(state_of(game)):
        (x, y), (outline, *marks) = game.map.grid.center(piece.hex), flatten([piece.face])
        offsets = [(abs(px - x), abs(py - y)) for px, py in outline.points]
        assert all(dy <= 0.5 and 0.866 * dx + 0.5 * dy <= 0.5 for dx, dy in offsets), piece.id
        assert [m.text for m in marks if isinstance(m, Text)] == [piece.members[0][-1]]


def test_a_sign_gives_the_distance_to_a_far_hnakra_in_words():
    game, *_ = field("sword 1510", "hnakra 1530", scenario="long", seats=1)
    over = Hands(game.board()).board._session.controls.over
    assert [shape.text for shape in flatten(over) if isinstance(shape, Text)] == ["20 hexes away"]


def test_a_card_gives_a_range_penalty_in_plain_words():
    game, *_ = field("grenades 1510", seats=1)
    assert "-1 strength for each hex of range" in str(Hands(game.board()).parts["panel"])
