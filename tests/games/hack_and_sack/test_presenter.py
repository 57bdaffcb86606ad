"""What Hack & Sack tells the board: battle cards, the score, and a map that can be read."""

import pytest

import hexnb
from hexnb.drawing.scene import Text, flatten
from tests.games.hack_and_sack.looking import (
    cards,
    chances,
    column_totals,
    hidden_names,
    looks,
    played,
    presenter_of,
    sixths,
    small_print,
)
from tests.inside import moment_of, state_of
from tests.playing import Hands


@pytest.fixture(scope="module", params=[("skirmish", 1), ("skirmish", 2), ("invasion", 3)])
def game(request):
    return played("hack-and-sack", *request.param)


@pytest.mark.parametrize("viewer", ["krylon", "jersey", None])
def test_every_battle_gets_a_card_with_the_chances_of_its_column(game, viewer):
    found = list(cards(game, viewer))
    assert found
    for before, event, card in found:
        column = before.setup.tables["combat"][event.column]
        units = [before.units[name] for name in event.units]
        ours, theirs = ([u.hex for u in units if (u.side == event.side) == b] for b in (1, 0))
        city = any(h in before.setup.cities for h in theirs)
        touching = any(before.map.distance(a, b) == 1 for a in ours for b in theirs)
        results = [column[str(max(1, die - city))] for die in range(1, 7)]
        results = [r if touching or r[0] != "A" else "nr" for r in results]
        assert chances(card) == sixths(results)
        assert card.result == results[event.dice[-1].value - 1]


def test_a_battle_gets_no_card_from_a_position_that_it_was_not_fought_in(game):
    _, event, _ = next(cards(game, None))
    assert presenter_of(game).battle(moment_of(game).at(0).state, event) is None


def test_the_log_explains_every_point(game):
    table = presenter_of(game).score_sources(state_of(game), moment_of(game).log())
    assert column_totals(table) == [game.score["krylon"], game.score["jersey"]]
    assert "Other" not in [row[0] for row in table.rows]


def test_points_from_a_house_rule_get_a_row_of_their_own():
    @hexnb.rule("phase")
    def tribute(now):
        if now.phase == "jersey-movement":
            now.award("krylon", 0.5)

    game = hexnb.new("hack-and-sack", "skirmish", seed=1, rules=[tribute])
    game.end_phase()
    table = presenter_of(game).score_sources(state_of(game), moment_of(game).log())
    assert table.rows[-1] == ["Other", "0.5", "0"]


def test_all_that_happens_to_a_unit_points_at_a_hex(game):
    placeless = {event.kind for event in moment_of(game).log() if not event.path}
    assert placeless <= {"turn", "score", "condition", "joke", "result"}


def test_a_goal_is_short_and_names_the_last_turn():
    game = hexnb.new("hack-and-sack", "skirmish")
    goals = {presenter_of(game).goal(state_of(game), side) for side in (*game.sides, None)}
    assert len(goals) == 3 and all("turn 4" in goal and len(goal) <= 150 for goal in goals)


def test_the_enemy_reaches_as_far_as_it_could_with_fresh_points():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("phalanx", "0607")
    game.jump(phase="krylon-movement")
    game.move("phalanx-1", "0707")
    reach = presenter_of(game).enemy_reach(state_of(game), "jersey")
    assert max(game.map.distance("0707", h) for h in reach) == game.counters["phalanx"].move
    assert not presenter_of(game).enemy_reach(state_of(game), "krylon")


def test_the_preview_is_a_card_in_words():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("chariot", "0607")
    game.place("bikers", "0707")
    game.jump(phase="krylon-combat")
    hands = Hands(game.board())
    hands.click("chariot-1")
    (card,) = hands.parts["spots"]["0707"]["preview"]
    assert (card["chances"][0]["words"], card["chances"][0]["code"]) == ("Defender destroyed", "Dx")


def test_every_number_is_11_pixels_high_and_no_counter_hides_a_city_name(game):
    for session in looks(game, every=17):
        assert small_print(session) == set()
        assert hidden_names(session, session.state.setup.cities.values()) == []


def test_a_counter_shows_the_number_that_the_log_calls_it_by():
    state = state_of(game := hexnb.new("hack-and-sack", "skirmish"))

    def marks(name):
        face = presenter_of(game).face_of(state, state.units[name])
        return {shape.text for shape in flatten([face]) if isinstance(shape, Text)}

    assert "2" in marks("samurai-2") and "1" not in marks("legion-1")


@pytest.mark.parametrize(("width", "height"), [(1040, 650), (386, 600)])
def test_the_invasion_opens_on_a_pad(width, height):
    state = state_of(game := hexnb.new("hack-and-sack"))
    presenter = presenter_of(game)
    home, scale = presenter.home(state, [], presenter.elbow_room), presenter.legible(state)
    assert home.width * scale <= width and home.height * scale <= height
    berths = (presenter.locate(state, pad) for pad in state.setup.pads)
    assert any(home.left < x < home.right and home.top < y < home.bottom for x, y in berths)


def test_the_skirmish_opens_with_every_counter_in_sight():
    state = state_of(game := hexnb.new("hack-and-sack", "skirmish"))
    presenter = presenter_of(game)
    home = presenter.home(state, [], presenter.elbow_room)
    assert home.height * presenter.legible(state) <= 650
    assert all(home.top < piece.face.y < home.bottom for piece in presenter.pieces(state))
