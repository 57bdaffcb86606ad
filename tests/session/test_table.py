"""One writer: what is stale, out of turn or beyond a seat's rights changes nothing."""

import sys
import threading
from dataclasses import replace
from random import Random

import pytest

import hexnb
from hexnb.board.widget import Board
from hexnb.engine.actions import END_PHASE
from hexnb.registry import definition_of
from hexnb.session import computer, editing
from hexnb.session.game import table_of
from hexnb.session.rights import WATCH, Right
from hexnb.session.seat import Seat
from hexnb.session.table import UMPIRE, Stale
from hexnb.session.timeline import Timeline
from tests.playing import GAMES, Hands, short


def sandbox(**settings):
    game = hexnb.new("hack-and-sack", "sandbox", seed=1, **settings)
    game.place("samurai", "0607")
    return game, table_of(game)


def test_an_order_for_an_earlier_revision_is_refused_even_if_the_position_came_back():
    game, table = sandbox()
    revision = table.revision
    game.move("samurai-1", "0707")
    game.undo()
    with pytest.raises(Stale):
        table.play("krylon", (END_PHASE,), revision)
    assert game.phase == "krylon-movement"


def test_a_side_cannot_act_out_of_turn_or_past_the_end_of_its_turn():
    game, table = sandbox()
    before = game.position
    for side, actions in (("jersey", (END_PHASE,)), ("krylon", (END_PHASE, END_PHASE))):
        with pytest.raises(hexnb.IllegalAction, match="waiting for"):
            table.play(side, actions, table.revision)
    assert game.position == before


def test_a_side_may_concede_out_of_turn_but_only_for_itself():
    game, table = sandbox()
    with pytest.raises(hexnb.IllegalAction, match="only for jersey"):
        table.play("jersey", (game.action("concede", choice="krylon"),), table.revision)
    table.play("jersey", (game.action("concede", choice="jersey"),), table.revision)
    assert game.result.winners == ("krylon",)


def test_a_bots_late_answer_does_not_end_the_persons_phase():
    game, table = sandbox(players={"krylon": lambda *_: END_PHASE})
    late = computer.ask(table)
    game.autoplay()
    computer.play(late)
    assert (game.turn, game.phase) == (1, "jersey-movement")


def test_an_answer_is_dropped_if_its_seat_has_been_given_to_a_person():
    game, table = sandbox(players={"krylon": lambda *_: END_PHASE})
    late = computer.ask(table)
    game.players = {}
    computer.play(late)
    assert game.phase == "krylon-movement"


@pytest.fixture
def eager_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.parametrize("name", GAMES)
def test_three_threads_at_one_table_play_the_game_that_one_would(name, eager_threads):
    alone = hexnb.new(name, short(name), seed=1)
    alone.players = dict.fromkeys(alone.sides, "novice")
    shared, steps = alone.fork(), []
    shared.observe(lambda change: steps.append(change["new"]), "step")
    alone.autoplay()
    threads = [threading.Thread(target=shared.autoplay) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(60)
    assert (shared.log, len(shared.lines)) == (alone.log, 1)
    assert steps == list(range(1, alone.step + 1))


def test_after_an_interrupt_hid_a_step_from_a_board_its_next_click_is_stale():
    game, table = sandbox()
    hands = Hands(game.board())
    yes, revision = hands.key("End phase"), hands.parts["revision"]

    def interrupt(before, after):
        table.unsubscribe(interrupt)
        raise KeyboardInterrupt

    table.subscribe(interrupt, first=True)
    with pytest.raises(KeyboardInterrupt):
        game.end_phase()
    hands.send(t="press", key=yes, revision=revision)
    assert (game.turn, game.phase) == (1, "jersey-movement")
    assert hands.parts["revision"] > revision


def test_a_click_during_outcomes_is_not_taken_for_the_scripts_doing():
    game, _ = sandbox()

    def script(_):
        click = threading.Thread(target=game.move, args=("samurai-1", "0707"))
        click.start()
        click.join(30)

    assert len(game.outcomes(script)) == 1
    assert game.units["samurai-1"].hex == "0707"


@pytest.mark.parametrize(
    ("right", "use"),
    [
        (Right.PLAY, lambda seat: seat.play((END_PHASE,), seat.table.revision)),
        (Right.REWIND, lambda seat: seat.replay(lambda timeline: timeline.at_step(0))),
        (Right.EDIT, lambda seat: seat.edit(editing.remove("samurai-1"))),
        (Right.EDIT, lambda seat: seat.replace(sandbox()[1])),
        (Right.FORCE_DICE, lambda seat: seat.force([6])),
        (Right.SAVE, Seat.saved),
        (Right.LOOK_AS_ANOTHER_SIDE, lambda seat: seat.as_side("jersey")),
        (Right.LOOK_AS_ANOTHER_SIDE, lambda seat: seat.as_side(UMPIRE)),
    ],
)
def test_each_right_is_needed_and_is_enough(right, use):
    _, table = sandbox()
    before = table.revision, table.queued_dice
    with pytest.raises(hexnb.HexnbError, match="This seat may not"):
        use(Seat(table, "krylon", ~right))
    assert (table.revision, table.queued_dice) == before
    use(Seat(table, "krylon", right))


def test_looking_as_another_side_is_not_playing_for_it():
    _, table = sandbox()
    jersey = Seat(table, "jersey", Right.PLAY | Right.LOOK_AS_ANOTHER_SIDE)
    for side in ("krylon", UMPIRE):
        with pytest.raises(hexnb.HexnbError, match="may not play"):
            jersey.as_side(side).play((END_PHASE,), table.revision)


def test_a_seat_undoes_only_its_own_moves():
    game, table = sandbox()
    krylon, jersey = (Seat(table, side, Right.PLAY) for side in game.sides)
    game.move("samurai-1", "0707")
    with pytest.raises(hexnb.IllegalAction, match="waiting for"):
        jersey.undo()
    krylon.undo()
    with pytest.raises(hexnb.IllegalAction, match="umpire's edit"):
        krylon.undo()
    assert game.units["samurai-1"].hex == "0607"


def test_a_board_offers_no_more_than_its_seat_may_do():
    game = hexnb.new("hnakra-wars", seed=123456789)
    player, spectator = (
        Hands(Board(game, Seat(table_of(game), side, rights)))
        for side, rights in (("red", Right.PLAY), (None, WATCH))
    )
    for label in ("Download", "Upload", "Force dice", "Edit the position", "Replay"):
        assert Hands(game.board("red")).key(label)
        with pytest.raises(StopIteration):
            player.key(label)
    player.send(t="scrub", to=0)
    assert player.parts["head"]["timeline"] is None
    with pytest.raises(hexnb.HexnbError, match="may not look as another side"):
        player.board.viewer = "blue"
    assert "Commit orders" in player.labels() and spectator.labels() == []
    assert "123456789" not in str((player.board.get_state(), player.parts))


def test_moving_on_from_the_past_keeps_the_old_line_unless_it_was_undone():
    game, table = sandbox()
    game.move("samurai-1", "0707")
    timeline = table.timeline
    assert len(timeline.after_undo().branched().tips) == 1
    assert timeline.at_step(1).branched().tips == (timeline.tip, timeline.now.before)
    assert Timeline.up_to(timeline.now) == timeline


# A game is a value.

HOT_SPOT = definition_of("hot-spot")


class ZieglerAlwaysWins(type(HOT_SPOT.rules)):
    def verdict(self, step):
        if step.state.turn > 1:
            self.concede(step, "technocrat")


def variant():
    game = hexnb.new(replace(HOT_SPOT, rules=ZieglerAlwaysWins()), seed=1)
    game.players = dict.fromkeys(game.sides, "random")
    return game


def test_forks_samples_outcomes_and_workers_play_the_rules_that_a_game_began_with():
    game = variant()
    sample = game.view("ziegler").sample(Random(0))
    sample.players = game.players
    for twin in (game.fork(), game.fork(options={"secrecy": False}), sample):
        twin.autoplay()
        assert (twin.turn, twin.result.winners) == (2, ("ziegler",))
    assert game.outcomes(lambda g: g.autoplay(), samples=2).chance(lambda g: g.turn == 2) == 1
    for jobs in (1, 2):
        frame = hexnb.simulate(game, 4, jobs=jobs, progress=False).to_frame()
        assert {*zip(frame.winners, frame.turn, strict=True)} == {("ziegler", 2)}


@pytest.mark.parametrize("name", ["game.json", "game.toml"])
def test_a_save_is_refused_rather_than_drop_a_games_own_rules(name, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(hexnb.HexnbError, match=r"rules of its own \(ZieglerAlwaysWins\)"):
        variant().save(tmp_path / name)
    assert (tmp_path / name).read_text() == "old"
