"""Saves: a game comes back exactly, now and in later versions, and a bad file is explained."""

import hashlib
import json
import os
import pickle
import re
import stat
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.engine.dice import SeededDice
from hexnb.engine.scenario import Option
from hexnb.files import position, saves, text
from hexnb.registry import NAMES, definition_of
from hexnb.session import computer, storage
from hexnb.session.game import table_of
from tests.inside import moment_of, state_of, to_json
from tests.playing import Hands, offering, positions
from tests.stored import (
    FIXTURES,
    ODD_VALUES,
    SEEDED,
    complaint,
    opened,
    refused_or_playable,
    spoil,
    stored_fields,
    stored_names,
)

DOCS = Path(__file__).parents[2] / "docs/files.md"
# The games that the format was first made for. A later one has no fixture of format 1.
FIRST_GAMES = ("hack-and-sack", "hot-spot", "hnakra-wars")


def played(name, steps, seed=3, **settings):
    game = hexnb.new(name, seed=seed, **settings)
    for _ in islice(positions(game, seed, lively=True), steps + 1):
        pass
    return game


def reopened(game):
    return opened(to_json(game), "game.json", None)


def now(game):
    """Give all that the future depends on, with the order of each table's entries."""
    moment, state = moment_of(game), state_of(game)
    values = (getattr(state, f.name) for f in fields(state) if f.name != "setup")
    ordered = [list(value.items()) if isinstance(value, Mapping) else value for value in values]
    return ordered, moment.actions, moment.events, moment.drawn, moment.barrier


@cache
def _short_save(name):
    game = hexnb.load(FIXTURES / f"{name}.toml", seed=1)
    for _ in islice(positions(game, 1), 7):
        pass
    return to_json(game)


def short_save(name="hack-and-sack"):
    """Give the data of a save with a few counters and a few steps."""
    return json.loads(_short_save(name))


def first_step(data):
    return data["lines"][0]["steps"][0]


# Coming back exactly


@pytest.mark.parametrize(
    ("name", "steps", "options"),
    [
        *((name, 130, {}) for name in NAMES),
        *((name, 50, {"setup": "free"}) for name in offering("setup")),
        ("hnakra-wars", 60, {"edition": 1, "seats": 3}),
    ],
    ids=str,
)
def test_play_from_every_decision_of_a_loaded_game_is_the_unbroken_game(name, steps, options):
    game = played(name, steps, options=options)
    loaded = reopened(game)
    assert (loaded.step, loaded.log) == (game.step, game.log)
    for step in range(game.last_step):
        game.step = loaded.step = step
        assert loaded.actions() == game.actions()
        onward = loaded.fork()
        game.step = loaded.step = step + 1
        onward.apply(*moment_of(game).actions)
        assert now(onward) == now(loaded) == now(game)


@pytest.mark.parametrize("name", NAMES)
def test_computers_play_the_same_when_the_game_is_reloaded_before_each_decision(name):
    game = hexnb.new(name, seed=5)
    game.players = dict(zip(game.sides, ("novice", "random"), strict=True))
    broken = game.fork()
    for _ in range(8):
        broken = reopened(broken)
        for each in (game, broken):
            computer.play(computer.ask(table_of(each)))
    assert (now(broken), broken.log) == (now(game), game.log)


def test_lines_edits_forced_dice_and_the_moment_on_show_come_back():
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    samurai = game.place("samurai", "0605")
    for die in (1, 6, 2):
        game.step = 1
        game.move(samurai, "0604", dice=[die])
    game.line, game.step = 1, 1
    loaded = reopened(game)
    assert (loaded.line, loaded.step, loaded.lines) == (1, 1, game.lines)
    assert json.loads(to_json(loaded)) == json.loads(to_json(game))
    for line, die, at in ((0, 1, "0604"), (1, 6, "0605"), (2, 2, "0604")):
        loaded.line = line
        rolls = [(roll.value, roll.forced) for event in loaded.log for roll in event.dice]
        assert (loaded.log[0].kind, rolls) == ("edit", [(die, True)])
        assert loaded.units[samurai.id].hex == at
    with pytest.raises(hexnb.IllegalAction, match="cannot be undone"):
        loaded.undo()


@pytest.mark.parametrize("name", NAMES)
def test_a_finished_game_comes_back_finished(name):
    game = played(name, 3)
    game.concede(game.sides[0])
    loaded = reopened(game)
    assert (loaded.result.winners, loaded.actions()) == (game.sides[1:], [])


@pytest.mark.parametrize("name", ["hot-spot", "hnakra-wars"])
def test_secrets_are_saved_and_stay_secret(name):
    game = hexnb.load(FIXTURES / f"{name}.json")
    loaded = reopened(game)
    for side in game.sides:
        assert loaded.view(side).log == game.view(side).log != game.log
        assert loaded.view(side).position == game.view(side).position


def test_overrides_and_options_travel_with_the_save_and_touch_no_other_game():
    changes = {"counters": {"legion": {"attack": 9, "name": 'Łé "\n'}}}
    game = hexnb.new("hack-and-sack", options={"zones_of_control": False}, overrides=changes)
    loaded = reopened(game)
    legion = loaded.counters["legion"]
    assert (legion.attack, legion.name, legion.marks["attack"]) == (9, 'Łé "\n', "overridden")
    assert legion.marks == game.counters["legion"].marks
    assert loaded.options["zones_of_control"] is False
    assert hexnb.new("hack-and-sack").counters["legion"].attack != 9


def test_seats_and_seed_are_kept_unless_replaced(tmp_path):
    path = tmp_path / "game.json"
    hexnb.new("hot-spot", seed=7, players={"ziegler": "novice", "technocrat": print}).save(path)
    assert (hexnb.load(path).seed, hexnb.load(path).players) == (7, {"ziegler": "novice"})
    other = hexnb.load(str(path), seed=8, players={"technocrat": "random"})
    assert (other.seed, other.players) == (8, {"technocrat": "random"})


def test_a_save_has_a_step_to_a_line():
    written = _short_save("hack-and-sack")
    lines = [line.strip(" ,") for line in written.split("\n") if line.startswith("    ")]
    assert list(map(json.loads, lines)) == json.loads(written)["lines"][0]["steps"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_save_survives_an_editor_and_a_new_name(encoding):
    data = short_save()
    data["scenario"]["title"] = "Café"
    edited = json.dumps(data, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    game = opened(edited.encode(encoding), "GAME (1).json.txt")
    assert game.scenario.title == "Café"
    assert game.position == opened(json.dumps(data), "game.json").position


# Later versions


def followed(data):
    """Follow the line on show as docs/files.md says a program can, with no help from hexnb."""

    def steps(number):
        line = data["lines"][number]
        return [*(steps(line["parent"])[: line["shared"]] if number else ()), *line["steps"]]

    rest, pieces = {}, {"units": {}, "bodies": {}}
    for step in steps(data["line"]):
        for key, change in step["changes"].items():
            if key not in pieces:
                rest[key] = change
                continue
            pieces[key] |= {piece["id"]: piece for piece in change.get("put", ())}
            kept = [name for name in pieces[key] if name not in change.get("gone", ())]
            pieces[key] = {name: pieces[key][name] for name in change.get("order", kept)}
        yield {**rest, **{key: list(table.values()) for key, table in pieces.items()}}, step


def holds(whole, part):
    """Say whether data has all that was stored. A later version may have added fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("name", FIRST_GAMES)
def test_the_fixture_opens_and_replays_without_running_the_rules(name, monkeypatch):
    path, rules = FIXTURES / f"{name}.json", definition_of(name).rules
    data = json.loads(path.read_bytes())
    with monkeypatch.context() as patch:
        for method in ("perform", "settle", "set_up", "verdict", "mend"):
            patch.setattr(type(rules), method, None)
        for frame in rules.frames:
            patch.setattr(frame, "apply", None)
        patch.setattr(SeededDice, "__init__", None)
        game = hexnb.load(path)
        assert (game.turn, len(game.lines), game.step) == (3, 2, data["step"])
        for game.step, (stored, step) in enumerate(followed(data)):
            assert holds(game.position, stored)
            told = [event["text"] for event in step.get("events", ())]
            assert [event.text for event in moment_of(game).events] == told
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(turns=1)
    assert game.turn == 4


def test_the_fixtures_are_never_regenerated():
    def digest(path):
        return hashlib.sha256(path.read_text(encoding="utf-8").encode()).hexdigest()[:12]

    assert {path.name: digest(path) for path in FIXTURES.glob("[ch]*")} == {
        "classic.json": "44e6a8788197",
        "classic.toml": "0606ac856b17",
        "hack-and-sack.json": "ebee1eb2435c",
        "hack-and-sack.toml": "d8d17658e4ba",
        "hnakra-wars.json": "4bd6144f6b8e",
        "hnakra-wars.toml": "0505d8e672f9",
        "hot-spot.json": "92d6e9486981",
        "hot-spot.toml": "4cffe0fe4fac",
        "house-rules.json": "c842437cdf33",
    }


def test_stored_fields_are_frozen():
    """If this fails, read "For maintainers" in docs/files.md."""
    assert stored_fields() == json.loads((FIXTURES / "fields.json").read_bytes())


@pytest.mark.parametrize("name", NAMES)
def test_no_name_that_a_file_may_use_is_gone(name):
    promised = json.loads((FIXTURES / "names.json").read_bytes())[name]
    assert set(promised) - set(stored_names(name)) == set()


@pytest.mark.parametrize("name", NAMES)
def test_the_docs_list_each_frame_with_its_fields(name):
    rules = definition_of(name).rules
    rows = [row.split(" | ") for row in re.findall(r"^\| (.* \| .* \| .*) \|$", docs(), re.M)]
    (listed,) = (", ".join(row[1:]) for row in rows if rules.title.startswith(row[0]))
    found = re.findall(r"`([\w-]+)`(?: \((.*?)\))?", listed)
    assert {frame: re.findall(r"\w+", inside) for frame, inside in found} == {
        frame.name: [f.name for f in fields(frame)] for frame in rules.frames
    }


def docs():
    return DOCS.read_text(encoding="utf-8")


def test_the_docs_name_each_key():
    data = short_save()
    keys = {*data, *data["scenario"], *data["lines"][0], *(f.name for f in fields(saves._Step))}
    assert keys <= set(re.findall(r"`(\w+)`", docs().partition("## The save format")[2]))


def test_a_save_keeps_its_values_when_a_counter_and_a_table_are_retuned(monkeypatch):
    def skirmish():
        game = hexnb.new("hack-and-sack", "sandbox", seed=1)
        game.place("samurai", "0606")
        game.place("bikers", "0706")
        game.jump(phase="krylon-combat")
        return game

    rules, old = definition_of("hack-and-sack").rules, skirmish()
    retuned = {"counters": {"samurai": {"attack": 99}}, "tables": {"combat": {"2": {"6": "Ax"}}}}
    monkeypatch.setitem(vars(rules), "components", rules.components.overridden(retuned, "printed"))
    assert skirmish().odds("samurai-1", "bikers-1").column == "Better"
    loaded = reopened(old)
    assert loaded.counters["samurai"] == old.counters["samurai"]
    assert loaded.odds("samurai-1", "bikers-1").column == "2"
    loaded.attack("samurai-1", "bikers-1", dice=[6])
    assert list(loaded.units) == ["samurai-1"]


def test_an_option_a_value_and_a_field_added_since_take_their_defaults(monkeypatch):
    rules, data = definition_of("hack-and-sack").rules, short_save()
    monkeypatch.setattr(type(rules), "options", (*rules.options, Option("fog", "Fog", (3, 4))))
    del data["components"]["tables"]["limits"]["recovery"]
    del data["components"]["counters"]["legion"]
    del first_step(data)["changes"]["condition"]
    for unit in first_step(data)["changes"]["units"]["put"]:
        del unit["confused"]
    data["marks"] = {"tables": "original"}
    game = opened(json.dumps(data), "old.json")
    game.step, parts = 0, state_of(game).setup.components
    assert (game.options["fog"], game.position["condition"]) == (3, "usual")
    assert [unit.confused for unit in game.units.values()] == [False] * 3
    assert game.counters["legion"] == hexnb.new("hack-and-sack").counters["legion"]
    assert state_of(game).setup.limit("recovery") == 3
    assert parts.mark("tables", "limits", "recovery") == "printed"
    assert parts.mark("tables", "limits", "traffic") == "original"


def test_a_position_that_breaks_a_rule_opens_only_if_another_version_wrote_it(monkeypatch):
    def corrected(rules, state):
        raise hexnb.IllegalAction("Samurai are no longer allowed.", "IV")

    data = short_save()
    monkeypatch.setattr(type(definition_of("hack-and-sack").rules), "check", corrected)
    assert "step 6: Samurai are no longer allowed. [IV]" in complaint(json.dumps(data), "a.json")
    assert opened(json.dumps(data | {"written_by": "hexnb 0.0.1"}), "a.json").step == 6


def test_a_save_from_a_later_version_opens_or_names_both_versions():
    data, ours = short_save() | {"written_by": "hexnb 9.0"}, f"hexnb {hexnb.__version__}"
    assert opened(json.dumps(data), "a.json").last_step == data["step"]
    for novelty in ({"format": 2, "lines": "other"}, {"options": {"fog": True}}, {"clock": 5}):
        said = complaint(json.dumps(data | novelty), "a.json")
        assert "hexnb 9.0" in said and ours in said


# Writing


@pytest.mark.parametrize("name", ["game.json", "game.toml"])
@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(name, fault, tmp_path, monkeypatch):
    def fail(descriptor):
        assert path.read_text() == "old"
        raise fault

    (path := tmp_path / name).write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises((hexnb.HexnbError, KeyboardInterrupt)) as caught:
        hexnb.new("hot-spot", "sandbox").save(path)
    assert caught.value is fault or "No space left" in str(caught.value)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.skipif(os.name != "posix", reason="Windows has other links and permissions.")
def test_a_write_keeps_links_and_permissions_and_spares_an_open_reader(tmp_path):
    (path := tmp_path / "game.json").write_text("old")
    path.chmod(0o640)
    (link := tmp_path / "link.json").symlink_to(path)
    with path.open() as reader:
        hexnb.new("hot-spot", "sandbox", seed=4).save(link)
        assert reader.read() == "old"
    assert link.is_symlink()
    assert (hexnb.load(path).seed, stat.S_IMODE(path.stat().st_mode)) == (4, 0o640)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "game.json").write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # No mode would stop root.
    with pytest.raises(hexnb.HexnbError, match="read-only"):
        hexnb.new("hot-spot", "sandbox").save(path)
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("game", r"must end in \.json"), ("no/game.json", "No such file"), (5, "a file's name")],
)
def test_a_bad_name_to_save_under_is_explained(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(hexnb.HexnbError, match=cause):
        hexnb.new("hot-spot", "sandbox").save(name)
    assert list(tmp_path.iterdir()) == []


# Bad files


def test_a_missing_file_or_a_folder_is_an_invalid_file(tmp_path):
    for path in (tmp_path / "gone.json", tmp_path):
        with pytest.raises(hexnb.InvalidFile, match=re.escape(path.name)):
            hexnb.load(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "is empty"),
        ("[1]", "not a saved game"),
        ('{"cells": [], "nbformat": 4}', "not a saved game"),
        ('{"format": 1, "format": 1}', "'format' is given twice"),
        ('{"format": 1,\n "game": hot}', "Line 2, column 10: Expecting value"),
        ('{"format": 1} {}', "Extra data"),
        ('{"format": "1"}', "format must be a whole number"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (b"cos\nsystem\n(S'echo'\ntR.", "Line 1, column 1"),
        pytest.param("{" + " " * 30_000_000, "limit of 30,000,000 bytes", id="large"),
        pytest.param('{"a":' + "[" * 24 + "]" * 24 + "}", "limit of 24 levels", id="deep"),
        pytest.param('{"a":' + "[" * 10**6, "limit of 24 levels", id="bottomless"),
        pytest.param('{"a":' + "9" * 10**5 + "}", "too many digits", id="long number"),
    ],
)
def test_what_is_no_save_is_refused_with_the_cause(content, cause):
    assert re.match(f"a.json: .*{cause}", complaint(content, "a.json"))


FIRST = "lines/0/steps/0"
UNIT = f"{FIRST}/changes/units/put/0"


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("game", "hot-spit", "Did you mean 'hot-spot'"),
        ("sead", 1, "Did you mean 'seed'"),
        ("seed", -1, "seed must be"),
        ("step", 99, "step must be a whole number from 0 to 6"),
        ("players/jersey", "os.system", "players: There is no player 'os.system'"),
        ("options/jokes", 1, "options: Option 'jokes' must be one of True, False"),
        ("components/counters/samurai/attack", "3", "components: counters.samurai.attack must"),
        ("lines", [], "at least one"),
        ("lines/0/steps/1/drawn", -1, "lines[0]: step 1: drawn must be"),
        (f"{UNIT}/hex", "9999", "lines[0]: step 0: units[0]: "),
        (f"{UNIT}/confused", "no", "step 0: units[0].confused: It must be true or false"),
        (f"{FIRST}/changes/stack/0/frame", "eval", "step 0: stack[0]: There is no frame 'eval'"),
        (f"{FIRST}/changes/stack", [{"frame": "movement"}] * 201, "limit of 200"),
        (f"{FIRST}/changes/units/put", [{}] * 1001, "more units than the limit of 1,000"),
        ("lines/0/steps", [{}] * 100_001, "more steps than the limit of 100,000"),
        ("lines", [{"parent": 0, "shared": 1, "steps": []}] * 5001, "limit of 5,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_damaged_save_is_refused_with_the_place_and_the_cause(path, value, said):
    holder = data = short_save()
    *keys, last = (int(key) if key.isdigit() else key for key in path.split("/"))
    for key in keys:
        holder = holder[key]
    holder[last] = value
    assert said in complaint(json.dumps(data), "a.json")


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (text, "MOST_JSON_BYTES"),
        (saves, "MOST_STEPS"),
        (saves, "MOST_LINES"),
        (position, "MOST_PIECES"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_game_past_a_limit_is_not_written(module, limit, tmp_path, monkeypatch):
    game = hexnb.new("hack-and-sack", "sandbox")
    game.place("samurai", "0605")
    game.step = 0
    game.place("samurai", "0605")
    game.place("samurai", "0606")
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(hexnb.HexnbError, match=r"could not be opened again.*limit of 1\b"):
        game.save(tmp_path / "game.json")
    assert list(tmp_path.iterdir()) == []


def test_a_save_cut_off_anywhere_says_so():
    whole = _short_save("hack-and-sack").rstrip()
    for length in (*Random(1).sample(range(1, len(whole)), 300), len(whole) - 1):
        assert "the file is cut off" in complaint(whole[:length], "a.json")


@settings(SEEDED, max_examples=60)
@given(
    st.sampled_from(FIRST_GAMES), st.sampled_from(["lines", "lines", "components", None]), st.data()
)
def test_a_save_with_any_value_spoiled_is_refused_or_playable(name, part, choices):
    data = short_save(name)
    terms = {key: value for key, value in data.items() if key not in ("lines", "components")}
    spoil(data[part] if part else terms, choices.draw, st.none() | ODD_VALUES)
    whole = {"lines": data["lines"], "components": data["components"], **terms}
    refused_or_playable(json.dumps(whole), "a.json")


@settings(SEEDED, max_examples=100)
@given(st.binary(max_size=40), st.sampled_from([b"", b"{", b'{"format": 1, ', b"\xff\xfe{\0"]))
def test_any_bytes_are_refused_as_an_invalid_file(raw, start):
    assert complaint(start + raw, "a.json").startswith("a.json: ")


def test_a_save_with_an_impossible_plot_is_refused():
    game = hexnb.new("hnakra-wars", seed=1)
    game.move("red-sword-2", ["1310"])
    game.end_phase()
    data = json.loads(to_json(game))
    data["lines"][0]["steps"][-1]["changes"]["orders"] = {"red-sword-2": {"steps": ["1515"]}}
    with pytest.raises(hexnb.InvalidFile, match="orders for red-sword-2 cannot be carried out"):
        storage.from_bytes(json.dumps(data).encode(), "spoiled.json")


def test_names_are_saved_shown_and_checked(tmp_path):
    game = hexnb.new("classic", names={"red": " Ann  Lee "})
    game.save(tmp_path / "game.json")
    for copy in (hexnb.load(tmp_path / "game.json"), game.fork(), pickle.loads(pickle.dumps(game))):
        assert copy.names == {"red": "Ann Lee"}
    assert Hands(game.board()).parts["head"]["score"][0]["who"] == "Ann Lee"
    for names, cause in [
        ({"rde": "Ann"}, "'red'"),
        ({"red": "A\0"}, "plain text"),
        ("Ann", "dict"),
    ]:
        with pytest.raises(hexnb.HexnbError, match=cause):
            game.names = names
    assert game.names == {"red": "Ann Lee"}
