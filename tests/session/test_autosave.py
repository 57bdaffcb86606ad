"""Whatever a player has seen is on disk, in one file for each game."""

import json
import os
import shutil
from pathlib import Path
from random import Random

import pytest

import hexnb
from hexnb.files import journal
from hexnb.session import autosave
from hexnb.session.game import table_of
from tests.inside import to_json
from tests.playing import GAMES, Hands, pick, short

FIXTURES = Path(__file__).parent.parent / "fixtures"


def whole(game):
    return json.loads(to_json(game))


def on_disk():
    return hexnb.load(autosave.recent()[0].path)


def continued(number=0):
    """Pick a game up as a new kernel would."""
    launcher = hexnb.play()
    pick(launcher, f"Continue:{autosave.recent()[number].label}")
    return launcher.game, Hands(launcher.children[-1])


def started(seed=1):
    game = hexnb.new("hack-and-sack", seed=seed)
    hands = Hands(game.board())
    hands.press("Fill the pads")
    return game, hands


@pytest.mark.parametrize("name", GAMES)
def test_every_change_is_on_disk_before_anyone_is_told_of_it(name):
    game = hexnb.new(name, short(name), seed=1)
    game.players = {game.sides[1]: "novice"}
    hands, rng, checked = Hands(game.board()), Random(1), []

    def compare(before, after):
        if after is not before:
            assert whole(on_disk()) == whole(game)
            checked.append(after.index)

    table_of(game).subscribe(compare, first=True)
    for _ in range(2000):
        if len(checked) < 25 and not game.result:
            hands.fumble(rng)
    assert len(checked) >= 25


def test_a_step_is_on_disk_before_it_is_shown():
    game = hexnb.new("hnakra-wars", "skirmish", seed=1, options={"seats": 1})
    hands, kept = Hands(game.board()), []
    hands.watch()
    hands.board.send = lambda message: "show" in message and kept.append(on_disk().log)
    hands.press("Commit orders")
    assert kept and kept[-1] == game.log


def test_an_undo_is_kept_and_is_still_only_a_slip():
    game, hands = started()
    before = game.position
    hands.click("star-frigate-1", "0008")
    hands.press("Undo")
    game, hands = continued()
    assert game.position == before and "Redo" in hands.labels()
    hands.press("Load the Frigates")
    assert len(on_disk().lines) == 1


def test_a_replay_is_taken_up_where_it_was_and_so_is_a_change_of_line():
    game, hands = started()
    hands.press("Load the Frigates")
    game.step = 1
    game, hands = continued()
    assert (hands.parts["head"]["timeline"]["at"], game.last_step) == (1, 2)
    hands.press("Play on from here", "Yes, play on from here")
    hands.click("star-frigate-1", "0008")
    assert (on_disk().line, len(on_disk().lines)) == (1, 2)
    game.line = 0
    assert whole(on_disk()) == whole(game)


def test_a_game_has_one_autosave_however_it_is_picked_up(autosaves, tmp_path):
    game, hands = started()
    hands.press("Load the Frigates")
    for _ in range(3):
        game, hands = continued()
        hands.press("Undo", "Redo")
        game.save(tmp_path / "copy.json")
        Hands(hexnb.load(tmp_path / "copy.json").board()).press("Undo", "Redo")
    (file,) = autosaves.iterdir()
    assert hexnb.load(file).position == game.position


def test_a_save_that_has_come_back_with_more_moves_is_the_same_game(autosaves, tmp_path):
    away = started()[0].fork()
    away.move("star-frigate-1", "0008")
    away.save(tmp_path / "back.json")
    Hands(hexnb.load(tmp_path / "back.json").board()).press("Undo")
    assert len(list(autosaves.iterdir())) == 1 and on_disk().last_step == 2


def test_playing_on_from_an_older_save_loses_none_of_the_later_play(tmp_path):
    game, hands = started()
    game.save(tmp_path / "early.json")
    hands.press("Load the Frigates")
    early = hexnb.load(tmp_path / "early.json")
    Hands(early.board()).click("star-frigate-1", "0008")
    both = on_disk()
    assert both.position == early.position and len(autosave.recent()) == 1
    both.line = 1
    assert both.position == game.position


def test_two_kernels_at_one_game_each_keep_their_line():
    started()
    (one, first), (other, second) = continued(), continued()
    first.click("star-frigate-1", "0008")
    second.press("Load the Frigates")
    both = on_disk()
    assert both.position == other.position
    both.line = 1
    assert both.position == one.position


def test_games_that_share_a_seed_and_a_time_each_open_their_own(autosaves):
    started()[1].press("Load the Frigates")
    started()
    for n, path in enumerate(autosaves.iterdir()):
        os.utime(path, (1e9, 1e9 + n / 10))
    steps = set()
    for n in (0, 1):
        launcher = hexnb.play()
        launcher._receive({"key": launcher._menu.form["rows"][0]["items"][n]["key"]})
        steps.add(launcher.game.step)
    assert steps == {1, 2}


def test_an_entry_says_who_plays_and_a_game_nobody_has_moved_in_has_none():
    launcher = hexnb.play()
    pick(launcher, "Hack & Sack New Jersey:Set up a game", "Scenario:The Invasion")
    pick(launcher, "New Jersey:Computer: expert", "Start")
    assert not autosave.recent()
    Hands(launcher.children[-1]).press("Fill the pads")
    (item,) = hexnb.play()._menu.form["rows"][0]["items"]
    assert item["label"].startswith(
        "Hack & Sack New Jersey: The Invasion, turn 1. Krylons: person, New Jersey: expert ("
    )


def test_finished_games_never_push_out_an_unfinished_one(autosaves, monkeypatch):
    monkeypatch.setattr(autosave, "KEPT_UNFINISHED", 3)
    monkeypatch.setattr(autosave, "KEPT_FINISHED", 2)
    for seed in range(10):
        game = hexnb.new("hack-and-sack", "sandbox", seed=seed)
        if seed >= 4:
            game.concede("jersey")
        autosave.keep_now(table_of(game))
        for path in autosaves.iterdir():  # Some file systems keep coarse times.
            os.utime(path, (0, path.stat().st_mtime - 10))
    assert [hexnb.load(entry.path).seed for entry in autosave.recent()] == [3, 2, 1, 9, 8]
    launcher = hexnb.play()
    pick(launcher, "Continue:Show all 5")
    assert len(launcher._menu.form["rows"][0]["items"]) == 5


def test_a_write_cut_short_at_any_byte_leaves_the_game_as_it_was_last_seen():
    game, hands = started()
    path, before = autosave.recent()[0].path, game.position
    first = path.read_bytes()
    hands.click("star-frigate-1", "0008")
    second = path.read_bytes()
    for size in range(len(first), len(second), 23):
        path.write_bytes(second[:size])
        assert on_disk().position == before
    game, hands = continued()
    hands.click("star-frigate-1", "0008")
    assert on_disk().position == game.position != before


def test_a_failure_is_said_once_and_the_autosave_catches_up_when_it_can(autosaves):
    autosaves.parent.write_text("a file where the folder should be")
    game, hands = started()
    assert "autosave failed" in hands.notice and game.phase == "krylon-movement"
    hands.press("Load the Frigates")
    assert not hands.notice and "autosave failed" in json.dumps(hands.parts["tabs"]["Save"])
    autosaves.parent.unlink()
    hands.press("Undo")
    assert whole(on_disk()) == whole(game)
    assert "autosave failed" not in json.dumps(hands.parts["tabs"]["Save"])


def test_an_autosave_that_is_deleted_during_play_is_written_again(autosaves):
    game, hands = started()
    shutil.rmtree(autosaves)
    hands.press("Load the Frigates")
    assert whole(on_disk()) == whole(game)


@pytest.mark.parametrize("name", ["hack-and-sack", "hot-spot", "hnakra-wars"])
@pytest.mark.slow
def test_an_autosave_of_the_first_release_opens_and_is_not_left_as_a_copy(name, autosaves):
    autosaves.mkdir(parents=True)
    save = FIXTURES / "format-1" / f"{name}.json"
    for copy in (f"{name}-0a0a0a0a.json", f"{name}-1b1b1b1b.json", f".{name}.json.2c.partial"):
        shutil.copy(save, autosaves / copy)
    other = hexnb.new(name, seed=hexnb.load(save).seed + 1)
    other.save(autosaves / f"{name}-3d3d3d3d.json")
    os.utime(autosaves / f"{name}-3d3d3d3d.json", (0, 0))
    game, _ = continued()
    assert game.log[: len(hexnb.load(save).log)] == hexnb.load(save).log
    game.step = 0
    kept = [whole(hexnb.load(entry.path)) for entry in autosave.recent()]
    assert kept == [whole(game), whole(other)] and len(list(autosaves.iterdir())) == 2


def test_an_autosave_of_an_earlier_version_is_not_left_as_a_copy(autosaves):
    autosaves.mkdir(parents=True)
    old = FIXTURES / "autosave-1" / "hack-and-sack.jsonl"
    shutil.copy(old, autosaves / "hack-and-sack-0a0a0a0a-1b1b1b1b.jsonl")
    game, _ = continued()
    game.line = 0
    (entry,) = autosave.recent()
    assert hexnb.load(entry.path).lines == hexnb.load(old).lines


def test_the_frozen_autosave_opens_whole():
    game = hexnb.load(FIXTURES / "autosave-1" / "hack-and-sack.jsonl")
    assert (game.seed, dict(game.players)) == (1, {"jersey": "novice"})
    assert (game.line, game.step, game.last_step, len(game.lines)) == (1, 2, 3, 2)
    assert game.units["star-frigate-1"].hex == "0008"
    game.redo()
    assert game.units["star-frigate-1"].hex == "0108"
    game.line = 0
    assert game.units["star-frigate-1"].hex == "pad-a"
    assert any(unit.carrier for unit in game.units.values())


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda lines: lines[:1], "cut off before its first step"),
        (lambda lines: [lines[0], *lines[2:]], "some of its steps are missing"),
        (lambda lines: [lines[0].replace("1", str(journal.FORMAT + 1), 1)], "Upgrade hexnb"),
        (lambda lines: [*lines, '{"at": 3}'], "place"),
    ],
)
def test_a_damaged_autosave_is_refused_with_the_cause(spoil, complaint, tmp_path):
    lines = (FIXTURES / "autosave-1" / "hack-and-sack.jsonl").read_text().split("\n")
    (tmp_path / "spoiled.jsonl").write_text("\n".join(spoil(lines)))
    with pytest.raises(hexnb.InvalidFile, match=complaint):
        hexnb.load(tmp_path / "spoiled.jsonl")
