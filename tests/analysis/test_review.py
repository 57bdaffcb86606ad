"""`game.review`."""

from contextlib import suppress
from functools import cache

import pytest

import hexnb
from tests.playing import GAMES, short


@cache
def _finished(name):
    game = hexnb.new(name, short(name), seed=2)
    game.players = dict(zip(game.sides, ("novice", "expert"), strict=True))
    game.autoplay()
    return game


def finished(name):
    return _finished(name).fork()


def stayed_at_home():
    """The Krylons waste the first of their four turns, and the experts play the rest."""
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    game.end_phase()
    game.players = dict.fromkeys(game.sides, "expert")
    game.autoplay()
    return game


@pytest.mark.parametrize("name", GAMES)
def test_skill_and_luck_add_up_from_the_start_to_the_result(name):
    game = finished(name)
    review = game.review(progress=False)
    frame = review.to_frame()
    assert list(frame.index) == list(range(game.step + 1))
    for side in game.sides:
        won = float(game.result.winners == (side,))
        assert review.start[side] + review.skill[side] + review.luck[side] == pytest.approx(won)
        assert (review.end[side], review.edits[side]) == (won, 0)
        changes = frame[f"skill_{side}"] + frame[f"luck_{side}"]
        assert list(changes[1:]) == pytest.approx(list(frame[f"chance_{side}"].diff()[1:]))
    game.step = game.last_step // 2
    assert frame[f"chance_{side}"][game.step] == game.win_chances()[side]
    with_dice = {row.step for row in _finished(name).log_frame().itertuples() if row.dice}
    assert frame[f"luck_{side}"][sorted(with_dice)].any()


def test_a_rolls_luck_is_its_outcome_less_the_mean_of_all_six():
    game = hexnb.new("hack-and-sack", "skirmish", seed=1)
    game.players = dict.fromkeys(game.sides, "expert")
    game.autoplay()
    compared = 0
    for roll in [decision for decision in game.decisions() if decision.action.kind == "fight"]:
        game.step = roll.step
        twins = [game.fork() for _ in range(6)]
        with suppress(hexnb.IllegalAction):  # Some battles need no die.
            for face, twin in enumerate(twins, 1):
                twin.apply(roll.action, dice=[face])
        if all(sum(len(e.dice) for e in twin.log[len(game.log) :]) == 1 for twin in twins):
            chances = [twin.win_chances()["krylon"] for twin in twins]
            lucks = [t.review(progress=False).to_frame().luck_krylon[t.step] for t in twins]
            assert lucks == pytest.approx([chance - sum(chances) / 6 for chance in chances])
            compared += len(set(chances)) > 1
    assert compared


def test_an_edit_is_neither_skill_nor_luck():
    game = hexnb.new("hnakra-wars", "skirmish", seed=1)
    before = game.win_chances()["red"]
    game.remove(next(unit for unit in game.units.values() if unit.side == "red"))
    review = game.review(progress=False)
    assert review.edits["red"] == pytest.approx(game.win_chances()["red"] - before) != 0
    assert review.skill["red"] == review.luck["red"] == 0 and "Edits" in repr(review)


def test_a_wasted_turn_is_the_blunder_and_the_expert_makes_none():
    game = stayed_at_home()
    review = game.review(progress=False)
    (blunder,) = review.worst("krylon")
    assert (blunder.step, blunder.turn, blunder.action.kind) == (0, 1, "end-phase")
    assert blunder.cost > blunder.error >= 0 and blunder.cost > 0.05
    assert review.worst("jersey") == []
    game.step = blunder.step
    assert blunder.better == game.hint().action and game.hint().reason in blunder.reason
    assert review.worst("krylon") == stayed_at_home().review(progress=False).worst("krylon")


def test_giving_up_an_even_game_is_a_blunder_but_not_the_winners():
    game = hexnb.new("hnakra-wars", "skirmish", seed=1)
    early = game.fork()
    early.concede("blue")
    assert early.review(progress=False).to_frame().side[1] == "blue"
    game.concede("red")
    review = game.review(progress=False)
    assert review.worst("red")[0].cost > 0.3 and review.worst("blue") == []


@pytest.mark.slow
def test_the_same_orders_in_another_order_are_no_blunder():
    game = hexnb.new("hnakra-wars", "skirmish", seed=3, players={"blue": "expert"})
    while not game.result:
        trial, plan, phase = game.fork(), [], (game.turn, game.phase)
        while (action := trial.hint().action).kind != "end-phase":
            plan.append(action)
            trial.apply(action)
        for order in [*(plan[::-1] if phase[1] == "attack" else plan), action]:
            game.apply(order)
        game.autoplay()
    assert game.review(progress=False).worst("red") == []


def test_a_choice_is_judged_on_what_its_side_knew():
    def verdict(reds_orders):
        game = hexnb.new("hnakra-wars", "skirmish", seed=1)
        game.end_phase(), game.end_phase()
        while game.phase != "attack":
            game.end_phase()
        for _ in range(reds_orders):
            game.apply(game.hint().action)
        game.end_phase()
        game.end_phase()
        return [(b.better, b.cost, b.error) for b in game.review(progress=False).worst("blue")]

    assert verdict(0) == verdict(2) != []


def test_a_review_changes_nothing_and_outlives_the_game_going_on(capsys):
    game = stayed_at_home()
    position, review = game.position, game.review()
    assert game.position == position and len(game.lines) == 1
    game.step = 0
    game.concede("jersey")
    assert review.worst("krylon", 1)[0].action.kind == "end-phase"
    bars = "".join(capsys.readouterr())
    assert "Weighing the dice" in bars and "Judging Krylons" in bars
    labels = [line.get_label() for line in review.plot().lines]
    assert labels == ["As it went", "Less luck", "Blunder"]
    assert "<th>Luck" in review._repr_html_()


def test_a_game_with_no_steps_has_an_empty_review():
    review = hexnb.new("classic").review(progress=False)
    assert review.start == review.end and review.worst("red") == [] and len(review.to_frame()) == 1


def test_refusals():
    game = hexnb.new("hnakra-wars", "skirmish", seed=1)
    for call, message in [
        (lambda: game.review(effort=0), "effort must be above 0"),
        (lambda: game.review(effort="lots"), "effort must be above 0"),
        (lambda: game.review(progress=False).worst("rde"), "Did you mean 'red'"),
        (lambda: game.review(progress=False).worst("red", 0), "n must be"),
        (lambda: game.review(progress=False).plot(side="green"), "no side"),
        (lambda: hexnb.new("hot-spot", "sandbox").review(progress=False), "never ends"),
    ]:
        with pytest.raises(hexnb.HexnbError, match=message):
            call()
