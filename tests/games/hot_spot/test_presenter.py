"""What Hot Spot tells the board: battle cards, the hold on Central, and a map that can be read."""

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
from tests.inside import moment_of, rules_of, state_of

VIEWERS = ["ziegler", "technocrat", None]


@pytest.fixture(scope="module", params=[("skirmish", 1), ("raid", 2), ("raid", 5)])
def game(request):
    return played("hot-spot", *request.param)


def sandbox(phase, *pieces):
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    for kind, h in pieces:
        game.place(kind, h)
    game.jump(turn=2, phase=phase)
    return game


@pytest.mark.parametrize("viewer", VIEWERS)
def test_every_combat_gets_a_card_with_the_chances_of_its_column(game, viewer):
    found = list(cards(game, viewer))
    assert found
    for before, event, card in found:
        assert sum(chances(card).values()) == 1 and card.result in chances(card)
        if event.column:
            results = list(before.setup.tables["combat"][event.column].values())
            assert chances(card) == sixths(results)
            assert card.result == results[event.dice[-1].value - 1]


@pytest.mark.parametrize("viewer", VIEWERS)
@pytest.mark.parametrize(("die", "result"), [(1, "1"), (3, "2, 3, 4"), (6, "5, 6")])
def test_a_close_assault_gets_a_card(viewer, die, result):
    game = sandbox("technocrat-movement", ("crawler", "0809"), ("ziegler-infantry", "0909"))
    game.apply(hexnb.Action("move", "crawler-1", "1009", path=("0909", "1009")))
    game.apply(game.action("assault"), dice=[die])
    ((_, _, card),) = cards(game, viewer)
    assert [6 * chance.chance for chance in card.chances] == [2, 3, 1]
    assert card.result == result


def test_a_lone_crawler_is_not_said_to_take_casualties():
    game = sandbox("ziegler-movement", ("hovercraft", "0809"), ("crawler", "0909"))
    game.move("hovercraft-1", "0909")
    column = state_of(game).setup.tables["combat"][game.odds("hovercraft-1", "0909").column]
    game.apply(game.action("end-phase"), dice=[int(d) for d in column if column[d] == "C"][:1])
    ((_, event, card),) = cards(game, None)
    assert event.text.endswith("Result C: no infantry to lose.")
    assert next(c.favors for c in card.chances if c.code == "C") == "defender"


def test_the_sources_add_up_to_the_standing_and_the_winner_leads(game):
    presenter = presenter_of(game)
    for moment in moment_of(game).story():
        public = rules_of(game).redact(moment.state, None)
        standing = [presenter.standing(public, side) for side in game.sides]
        assert column_totals(presenter.score_sources(public, ())) == standing
    assert game.sides[standing.index(max(standing))] in game.result.winners


def test_all_that_happens_to_a_piece_points_at_a_hex(game):
    assert {event.kind for event in moment_of(game).log() if not event.path} <= {"turn", "result"}


def test_the_enemy_reaches_central_by_riding_and_then_walking():
    pieces = ("attack-platform", "1509"), ("technocrat-infantry", "1509")
    game = sandbox("ziegler-movement", *pieces)
    seen = rules_of(game).redact(state_of(game), "ziegler")
    reach = presenter_of(game).enemy_reach(seen, "ziegler")
    # The platform goes 4 hexes, and the infantry 1.
    assert {"1109", "1009"} <= reach and "0909" not in reach


def test_the_enemys_reach_holds_every_hex_that_its_units_then_move_to(game):
    turns = {}
    for moment in moment_of(game).story():
        if moment.state.phase == "technocrat-crustal-movement":
            seen = rules_of(game).redact(moment.state, "ziegler")
            turns.setdefault(seen.turn, presenter_of(game).enemy_reach(seen, "ziegler"))
    moves = [e for e in game.log if e.kind == "move" and e.phase == "technocrat-movement"]
    missed = [e for e in moves if e.path[-1] not in turns[e.turn]]
    assert moves and not missed


def test_unseen_counters_are_counted_in_words():
    game = sandbox("ziegler-movement", *[("crawler", "0909")] * 3)
    seen = rules_of(game).redact(state_of(game), "ziegler")
    assert presenter_of(game).pieces(seen)[0].tip == "Crawler and 2 unseen counters"


def test_every_number_is_11_pixels_high_and_nothing_hides_the_name_of_central(game):
    for session in looks(game, every=7):
        assert small_print(session) == set()
        assert hidden_names(session, ["CENTRAL"]) == []


def words(shapes):
    return {shape.text: shape for shape in flatten(shapes) if isinstance(shape, Text)}


def test_a_count_sits_on_its_stack():
    game = sandbox("ziegler-movement", *[("hovercraft", "0909")] * 7)
    (piece,) = presenter_of(game).pieces(state_of(game))
    count, face = words([piece.face])["7"], piece.face
    assert max(abs(count.x - face.x), abs(count.y - face.y)) < face.scale * 0.4


def test_a_contested_hex_shows_the_two_totals_that_fight():
    game = sandbox("technocrat-movement", *[("crawler", "0809")] * 3, ("hovercraft", "0909"))
    game.move(["crawler-1", "crawler-2", "crawler-3"], "0909")
    shown = [set(words([piece.face])) for piece in presenter_of(game).pieces(state_of(game))]
    crawler, hovercraft = game.counters["crawler"], game.counters["hovercraft"]
    assert shown == [{str(3 * crawler.attack), "3"}, {str(hovercraft.defense)}]


def test_damage_is_written_out():
    game = sandbox("ziegler-movement", ("two-hex-crustal", "1309"))
    game.edit("crustal-f", damage=1)
    assert "1/3" in words(presenter_of(game).badges(state_of(game)))
