"""The board's review and its bar of win chances."""

import asyncio

import pytest

import hexnb
from tests.analysis.test_review import stayed_at_home
from tests.playing import GAMES, Hands, short


def notes(hands):
    return " ".join(block.get("text", "") for block in hands.parts["panel"])


def lost_game():
    game = stayed_at_home()
    game.players = {"jersey": "expert"}
    return game, Hands(game.board())


def test_one_click_opens_the_worst_decision_and_one_more_tries_again():
    game, hands = lost_game()
    end, (blunder,) = game.step, game.review(progress=False).worst("krylon")
    hands.choose("Review")
    assert hands.parts["head"]["timeline"]["at"] == 0 and game.step == end
    assert "Played: The phase was ended" in notes(hands) and blunder.reason in notes(hands)
    graph = hands.parts["graph"]
    assert graph["blunders"] == [0] and len(graph["values"]) == end + 1
    assert graph["values"][-1] == 100 * (game.result.winners == ("krylon",))
    hands.press("Forward")
    assert "Played:" not in notes(hands) and "Try again from here" not in hands.labels()
    hands.press(next(label for label in hands.labels() if label.startswith("Turn 1: ")))
    hands.press("Try again from here")
    assert (game.step, hands.parts["graph"], hands.parts["overlay"]["acting"]) == (0, None, True)
    assert blunder.reason in hands.notice and hands.board.selected == blunder.better.unit
    hands.press("Hint", "Follow hint")
    assert [line.last_step for line in game.lines] == [end, 1]


def test_review_is_offered_only_once_the_game_is_over():
    game = hexnb.new("hot-spot", "skirmish", seed=1, players={"technocrat": "novice"})
    hands = Hands(game.board())
    hands.choose("Replay")
    assert "Review" not in hands.labels()
    game.concede("ziegler")
    assert "Review" in hands.labels()


def test_in_a_kernel_the_board_answers_meanwhile_and_leaving_drops_the_work():
    async def session():
        _, hands = lost_game()
        hands.choose("Review")
        assert "Starting: 0%" in notes(hands) and hands.parts["graph"] is None
        dropped = hands.board._session.reviewing
        hands.press("Back to the game")
        await dropped._task
        assert dropped.result is None and hands.board._session.mode == "play"
        hands.choose("Review")
        await hands.board._session.reviewing._task
        assert hands.parts["graph"] and "Try again from here" in hands.labels()

    asyncio.run(session())


@pytest.mark.parametrize("name", GAMES)
def test_the_bar_is_off_at_first_and_shows_what_the_side_knows(name):
    game = hexnb.new(name, short(name), seed=1)
    side = game.sides[1]
    hands = Hands(game.board(side))
    assert hands.parts["chances"] is None
    hands.choose("Win chances")
    for _ in range(6):
        game.apply(game.hint().action)
        shares = [part["share"] for part in hands.parts["chances"]["shares"]]
        assert shares == [round(chance, 2) for chance in game.view(side).win_chances().values()]


def test_there_is_no_bar_without_hints_or_in_a_sandbox():
    for game in (hexnb.new("classic", hints=False), hexnb.new("classic", "sandbox")):
        with pytest.raises(hexnb.HexnbError, match="no overlay"):
            game.board().overlays = ["chances"]
