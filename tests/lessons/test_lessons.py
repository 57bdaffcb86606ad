"""How an exercise is written, played and judged."""

from fractions import Fraction

import pytest

import hexnb
from hexnb.lessons import Exercise
from tests.inside import moment_of
from tests.playing import Hands


def surround():
    return hexnb.lessons.exercise("hack-and-sack", "cut-the-retreat")


def attack_from(game, samurai, chariot, die):
    game.move("samurai-1", samurai)
    game.move("chariot-1", chariot)
    game.end_phase()
    game.attack(["samurai-1", "chariot-1"], "nra-unit-1", dice=[die])


def walk(check=None, **extras):
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("samurai", "0607")
    check = check or (lambda g: g.units["samurai-1"].hex == "0907" or "It is not in 0907.")
    return Exercise(game, "Reach 0907.", check, **extras)


def lesson_buttons(board):
    return [button["label"] for button in Hands(board).parts["lesson"]["buttons"]]


def test_an_unlucky_die_does_not_fail_the_right_orders():
    exercise = surround()
    attack_from(exercise.game, "0607", "0807", die=1)
    assert "nra-unit-1" in exercise.game.units
    verdict = exercise.check()
    assert (verdict.passed, verdict.chance) == (True, Fraction(1, 2))


def test_a_lucky_die_does_not_pass_the_wrong_ones():
    exercise = surround()
    attack_from(exercise.game, "0607", "0708", die=6)
    assert "nra-unit-1" not in exercise.game.units
    verdict = exercise.check()
    assert (verdict.passed, verdict.chance) == (False, Fraction(1, 6))


def test_another_solution_passes_too():
    exercise = surround()
    exercise.game.move("samurai-1", "0706")
    exercise.game.end_phase()
    exercise.game.attack(["samurai-1", "chariot-1"], "nra-unit-1")
    assert exercise.check()


def test_an_edit_is_no_solution():
    exercise = walk()
    exercise.game.edit("samurai-1", hex="0907")
    assert "edited" in exercise.check().message
    exercise.reset()
    exercise.game.move("samurai-1", "0907")
    assert exercise.check()


def test_play_stops_at_the_end_of_the_students_share_of_the_turn():
    game = walk().game
    game.end_phase()
    with pytest.raises(hexnb.IllegalAction, match="as far as this exercise goes"):
        game.end_phase()


def test_a_grader_gets_an_assertion_that_explains_itself():
    exercise = walk()
    with pytest.raises(AssertionError, match="It is not in 0907"):
        exercise.verify()
    exercise.game.move("samurai-1", "0907")
    exercise.verify()


def test_a_handed_in_save_is_judged_against_a_fresh_exercise(tmp_path):
    exercise = surround()
    exercise.solve()
    exercise.game.save(tmp_path / "mine.json")
    assert surround().check(hexnb.load(tmp_path / "mine.json"))
    with pytest.raises(hexnb.HexnbError, match="did not start from this exercise"):
        walk().check(hexnb.load(tmp_path / "mine.json"))


def test_a_check_need_not_guard_against_lost_units():
    game = hexnb.new("hot-spot", "sandbox", seed=1)
    game.jump(turn=4, phase="technocrat-movement")
    game.place("attack-platform", "1109")
    game.place("crawler", "1109")
    exercise = Exercise(game, "Land.", lambda g: g.units["crawler-1"].hex == "1009")
    while exercise.game.turn == 4:
        exercise.game.end_phase()
    assert exercise.check().message == "crawler-1 is no longer in play."


def test_hints_come_in_order_and_then_again():
    exercise = walk(hints=["Go east.", "Three steps."])
    assert [exercise.hint() for _ in range(3)] == ["Go east.", "Three steps.", "Go east."]


@pytest.mark.parametrize(
    ("misuse", "complaint"),
    [
        (lambda: walk(chance=0), "chance must be above 0"),
        (lambda: walk(hints=[1]), "hints must be text"),
        (lambda: walk(flags=["9999"]), "9999"),
        (lambda: walk(check="yes"), "must be functions"),
        (lambda: walk(check=lambda g: None).check(), "returned None"),
        (lambda: walk().solve(), "no solution"),
        (lambda: walk().hint(), "no hints"),
        (lambda: hexnb.lessons.exercise("hack-and-sack", "cut-retreat"), "Did you mean"),
    ],
)
def test_misuse_is_named(misuse, complaint):
    with pytest.raises(hexnb.HexnbError, match=complaint):
        misuse()


def test_the_board_checks_hints_resets_and_solves():
    exercise = walk(hints=["Go east."], solution=lambda g: g.move("samurai-1", "0907"))
    board = exercise.game.board()
    hands = Hands(board)
    assert lesson_buttons(board) == ["Check", "Hint", "Reset", "Show solution"]
    hands.click("samurai-1", "0707")
    hands.choose("Check")
    assert Hands(board).parts["lesson"]["said"] == {
        "tone": "unsolved",
        "text": "Not yet. It is not in 0907.",
    }
    hands.choose("Hint")
    assert Hands(board).parts["lesson"]["said"] == {
        "tone": "hint",
        "text": "Hint 1 of 1: Go east.",
    }
    hands.choose("Reset")
    assert (
        exercise.game.units["samurai-1"].hex,
        Hands(board).parts["lesson"]["said"]["text"],
    ) == ("0607", "")
    hands.choose("Show solution")
    hands.press("Yes, show solution")
    assert exercise.game.units["samurai-1"].hex == "0907"
    assert Hands(board).parts["lesson"]["said"]["tone"] == "shown"


def test_a_games_board_gives_the_experts_hint_and_follows_it():
    game = hexnb.new("hnakra-wars", seed=1, options={"seats": 1})
    hands, hint = Hands(game.board()), game.hint()
    hands.press("Hint")
    assert (hands.notice, game.step) == (f"Hint: {hint.reason}", 0)
    hands.press("Follow hint")
    assert moment_of(game).actions == (hint.action,)
