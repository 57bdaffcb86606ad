"""Scenario files: what a teacher types is read as meant, and any position can be written out."""

import json
import re
import tomllib
from dataclasses import fields, replace
from fractions import Fraction
from functools import cache
from itertools import islice
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import hexnb
from hexnb.engine.plain import own_names
from hexnb.engine.spelling import folded, keys_in
from hexnb.files import scenarios
from hexnb.files.text import decoded
from hexnb.registry import NAMES, definition_of
from hexnb.session.game import table_of
from tests.inside import state_of, to_json, to_toml
from tests.playing import PLAYABLE, offering, positions
from tests.stored import FIXTURES, SEEDED, complaint, opened, refused_or_playable, spoil

DOCS = (Path(__file__).parents[2] / "docs/files.md").read_text(encoding="utf-8")
TYPED = {path.stem: path.read_text(encoding="utf-8") for path in sorted(FIXTURES.glob("*.toml"))}
CLEAN = TYPED["hack-and-sack"]
BASE = 'game = "hack-and-sack"\nbase = "sandbox"\n'


def read(text):
    return opened(text, "mine.toml")


def terms(game):
    """Give all that a scenario file settles."""
    told = ("title", "about", "turn_limit", "victory")
    scenario = [getattr(game.scenario, name) for name in told]
    return game.position, scenario, dict(game.options), state_of(game).setup.components.values


@cache
def clean_terms(name):
    return terms(read(TYPED[name]))


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


def standing(game):
    return [(piece.kind, piece.hex) for piece in (*game.bodies.values(), *game.units.values())]


# What a file says


def test_the_hack_and_sack_fixture_means_what_it_says():
    game = hexnb.load(FIXTURES / "hack-and-sack.toml")
    assert (game.scenario.title, game.scenario.turn_limit) == ("The Road to Trenton", 4)
    assert (game.turn, game.phase, game.score) == (3, "krylon-movement", {"krylon": 0, "jersey": 5})
    assert standing(game) == [
        ("guard-infantry", "0812"),
        ("samurai", "0811"),
        ("star-frigate", "pad-a"),
    ]
    assert (game.units["samurai-1"].confused, game.position["condition"]) == (True, "tolls")
    assert (game.map.terrain("0913"), game.options["zones_of_control"]) == ("water", False)
    ronin = game.counters["samurai"]
    assert (ronin.name, ronin.attack, ronin.marks["attack"]) == ("Ronin", 3, "overridden")
    game.players = dict.fromkeys(game.sides, "random")
    game.autoplay()
    assert (game.turn, game.result.winners) == (4, ("jersey",))


def test_the_hot_spot_fixture_means_what_it_says():
    game = hexnb.load(FIXTURES / "hot-spot.toml")
    (crustal,), (engineer, infantry) = game.bodies.values(), game.units.values()
    assert (game.turn, game.phase, game.scenario.turn_limit) == (2, "technocrat-movement", 6)
    assert (crustal.hexes, crustal.damage) == (("1309", "1209"), 1)
    assert (engineer.hex, infantry.hex, infantry.squads) == ("1209", "0909", 2)
    assert game.position["lost"] == {"hovercraft": 1}
    assert state_of(game).setup.tables["combat"]["1:1"]["1"] == "C"


def test_the_hnakra_wars_fixture_means_what_it_says():
    game = hexnb.load(FIXTURES / "hnakra-wars.toml")
    grenades, tank, hnakra = game.units.values()
    assert (game.turn, game.score) == (7, {"red": Fraction(5, 2), "blue": 0, "green": 0})
    assert (grenades.charges, tank.side, tank.facing, hnakra.hex) == (1, "blue", "NE", "0715")
    assert (game.map.terrain("0914"), game.position["difficult"]) == ("difficult", ["0915"])
    assert state_of(game).setup.tables["terms"]["squad"] == ["tommy-gun", "sword"]


def test_the_examples_in_the_docs_open():
    ambush, hunt = map(read, re.findall(r"```toml\n(.*?)```", DOCS, re.DOTALL))
    assert standing(ambush) == [("guard-infantry", "0812"), ("samurai", "0711")]
    assert (hunt.sides, hunt.scenario.turn_limit) == (("red", "blue", "green"), 4)
    assert hunt.options["edition"] == 1


def test_the_docs_name_each_setting():
    named = re.findall(r"`\[*(\w+)\]*`", DOCS.partition("### Spelling")[0])
    assert {f.name for f in fields(scenarios._File)} <= set(named)


def test_what_is_left_out_takes_its_default():
    game = read('game = "hack-and-sack"\n[[units]]\nkind = "samurai"\nhex = "0605"')
    assert terms(game)[1] == ["mine", "", 15, True]
    assert (game.turn, standing(game)) == (1, [("samurai", "0605")])


@pytest.mark.parametrize("scenario", PLAYABLE, ids=lambda s: f"{s.game}-{s.name}")
def test_a_bare_base_is_the_shipped_scenario(scenario):
    game = read(f'game = "{scenario.game}"\nbase = "{scenario.title}"')
    shipped = hexnb.new(scenario.game, scenario.name, seed=1)
    assert (game.position, game.options) == (shipped.position, shipped.options)
    assert terms(game)[1][2:] == [scenario.turn_limit, scenario.victory]


def test_the_turn_and_state_of_a_base_are_kept_unless_replaced(monkeypatch):
    shipped = definition_of("hack-and-sack").rules.scenarios
    start = {"score": {"krylon": 2, "jersey": 3}, "condition": "haze"}
    monkeypatch.setitem(shipped, "sandbox", replace(shipped["sandbox"], turn=4, position=start))
    game = read(BASE + "[score]\njersey = 9")
    assert (game.turn, game.position["condition"]) == (4, "haze")
    assert game.score == {"krylon": 2, "jersey": 9}


def test_without_victory_play_goes_past_the_turn_limit():
    game = read(changed(CLEAN, "turn = 3", "turn = 4\nvictory = false"))
    game.players = dict.fromkeys(game.sides, "random")
    game.autoplay(turns=2)
    assert (game.turn, game.result) == (6, None)


def test_the_dice_are_fresh_unless_a_seed_is_given():
    path = FIXTURES / "hot-spot.toml"
    assert len({hexnb.load(path).seed for _ in range(3)}) > 1
    game = hexnb.load(path, seed=4, players={"ziegler": "novice"})
    assert (game.seed, game.players) == (4, {"ziegler": "novice"})


def test_a_retuned_value_is_taken_unless_the_file_overrides_it(monkeypatch):
    rules, written = definition_of("hack-and-sack").rules, to_toml(read(CLEAN))
    retuned = rules.components.overridden({"counters": {"samurai": {"attack": 8, "defend": 8}}})
    monkeypatch.setitem(vars(rules), "components", retuned)
    for text in (CLEAN, written):
        samurai = read(text).counters["samurai"]
        assert (samurai.attack, samurai.defend) == (3, 8)


# Writing a position out


def assert_written_out(game):
    twin = read(to_toml(game))
    assert terms(twin) == terms(game)
    assert twin.actions() == game.actions()


@pytest.mark.parametrize(
    ("name", "options", "steps"),
    [*((n, {}, 150) for n in NAMES), *((n, {"setup": "free"}, 20) for n in offering("setup"))],
    ids=str,
)
def test_each_sort_of_position_in_a_game_is_written_out(name, options, steps):
    seen = set()
    for game in islice(positions(hexnb.new(name, seed=2, options=options), 2, True), steps):
        sort = (game.phase, *(frame.name for frame in state_of(game).stack))
        if sort not in seen or game.step % 29 == 0:
            seen.add(sort)
            assert_written_out(game)
    if not game.result:
        game.concede(game.sides[0])
    assert_written_out(game)


@pytest.mark.parametrize(
    ("name", "frame"),
    [("hack-and-sack", "retreat"), ("hot-spot", "overrun"), ("hnakra-wars", "aiming")],
)
def test_the_middle_of_a_battle_is_written_out(name, frame):
    game = hexnb.load(FIXTURES / f"{name}.json")
    game.step = max(
        m.index for m in table_of(game).timeline.tip.back() if m.state.stack[-1].name == frame
    )
    assert_written_out(game)


@pytest.mark.parametrize("scenario", hexnb.scenarios(), ids=lambda s: f"{s.game}-{s.name}")
def test_each_shipped_scenario_is_written_out(scenario):
    if scenario.playable:
        assert_written_out(hexnb.new(scenario.game, scenario.name, seed=1))
    else:
        text = f'game = "{scenario.game}"\nbase = "{scenario.name}"'
        assert "cannot be played" in complaint(text, "mine.toml")


@pytest.mark.parametrize("name", TYPED)
def test_a_typed_scenario_survives_both_kinds_of_file(name, tmp_path):
    game = read(TYPED[name])
    for path in (tmp_path / "COPY.TOML", tmp_path / "copy.json"):
        game.save(path)
        assert terms(hexnb.load(path)) == terms(game)


def test_a_position_past_a_limit_is_not_written(tmp_path):
    wordy = {"counters": {"legion": {"about": "x" * 2001}}}
    game = hexnb.new("hack-and-sack", "sandbox", overrides=wordy)
    with pytest.raises(hexnb.HexnbError, match=r"could not be opened again: .*legion: about"):
        game.save(tmp_path / "mine.toml")
    assert list(tmp_path.iterdir()) == []


def test_a_written_file_cut_off_anywhere_is_refused():
    whole = to_toml(read(CLEAN)).rstrip()
    for length in range(1, len(whole)):
        said = complaint(whole[:length], "mine.toml")
        assert "cut off" in said or length < whole.index("\n")


@settings(SEEDED, max_examples=15)
@given(st.text("\"'\\#[.\n\r\t\0\x1a\u00a0\ufeffé艾\U0001f9ad", min_size=3))
def test_any_text_is_written_out_and_stays_text(text):
    name = f"{text} = 0812 True {{__import__('os')}}"
    game = hexnb.new("hot-spot", "sandbox", overrides={"counters": {"crawler": {"name": name}}})
    assert read(to_toml(game)).counters["crawler"].name == name


# As people really save them


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_reads_the_same(encoding, ending):
    text = f'{BASE}about = """Café\n\u201cà 5 €\u201d"""\n[[units]]\nkind = "legion"\nhex = 605\n'
    game = opened(text.replace("\n", ending).encode(encoding), "mine.txt")
    assert game.scenario.about == "Café\n\u201cà 5 €\u201d"
    assert terms(game) == terms(read(text))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "cp1252"])
def test_a_few_odd_letters_in_a_short_file_are_not_garbled(encoding):
    titles = ["é", "ÀÉÎÕÜ", "½ ¾ ÷", "ŒŠŽ™", "ÿþ", "§ 8.1 °", "«Ça»", "coding: cp1252 é", "É" * 50]
    if encoding != "cp1252":
        titles += ["戦争ゲーム" * 300, "\U0001f3b2", "→←"]
    for text in (f'{start}title = "{title}"\n' for title in titles for start in ("", " ", BASE)):
        assert decoded(text.encode(encoding)) == text


SPELLINGS = {
    "hack-and-sack": [
        ('"hack-and-sack"', '"Hack & Sack New Jersey"'),
        ("turn_limit", "Turn-Limit"),
        ('"krylon-movement"', '"Krylon Movement"'),
        ("zones_of_control = false", '"Zones of control" = FALSE'),
        ('"0913" = "water"', '913 = "Water"'),
        ("overrides.counters.samurai", "Overrides.Counters.Samurai"),
        ("jersey = 5", '"New Jersey" = 5'),
        ('"tolls"', '"Tolls"'),
        ('"guard-infantry"', '"Guard Infantry"'),
        ('"star-frigate"', '" STAR_FRIGATE "'),
        ('"pad-a"', '"Pad A"'),
        ("confused = true", "Confused\u00a0=\u00a0True"),
        ("[[units]]", "[[Units]]"),
        *(('"0812"', typed) for typed in ("0812", "812", '"812"', '"8,12"', '"08-12"')),
    ],
    "hot-spot": [
        ('facing = "E"', 'Facing = "e"'),
        ('1 = "C"', '1 = "c"'),
        ("hovercraft = 1", "Hovercraft = 1"),
        ('"0909"', "0909"),
    ],
    "hnakra-wars": [
        ('"great-hunt"', '"The Great Hunt"'),
        ('["0715", "1109"]', "[0715, 1109]"),
        ('["tommy-gun", "sword"]', '["Tommy Gun", "SWORD"]'),
        ('["0915"]', "[915]"),
        ('side = "blue"', 'side = "Blue"'),
    ],
}


@pytest.mark.parametrize(
    ("name", "clean", "typed"), [(name, *pair) for name in SPELLINGS for pair in SPELLINGS[name]]
)
def test_another_spelling_reads_the_same(name, clean, typed):
    assert terms(read(changed(TYPED[name], clean, typed))) == clean_terms(name)


@settings(SEEDED, max_examples=15)
@given(st.sampled_from(sorted(TYPED.keys() - {"classic"})), st.randoms(use_true_random=True))
def test_any_letter_case_reads_the_same(name, rng):
    # A design is left out, since capitals can tell its map's symbols apart.
    def recased(line):
        # A table's heading is spelled the same each time, and free text is kept as typed.
        if line.startswith(("[", "title", "about", "name")):
            return line
        return "".join(rng.choice((letter.lower(), letter.upper())) for letter in line)

    text = "\n".join(map(recased, TYPED[name].split("\n")))
    assert terms(read(text)) == clean_terms(name)


# Bad files


@pytest.mark.parametrize(
    ("clean", "typed", "said"),
    [
        ("format = 1", "format = 2\nclock = 5", "in format 2, .* hexnb 0.* up to 1"),
        ('game = "hack-and-sack"\n', "", "game: It is missing"),
        ('"hack-and-sack"', '"hack-n-sack"', "game: .*Did you mean 'hack-and-sack'"),
        ('"hack-and-sack"', "hack-and-sack", "Line 2, .*Put text in straight quotes"),
        ('"hack-and-sack"', "\u201chack-and-sack\u201d", "Line 2, .*straight quotes"),
        ("format = 1", "```toml\nformat = 1", "Line 1, .*Delete the lines of backticks"),
        ("turn_limit", "turn_limt", "Did you mean 'turn_limit'"),
        ("turn = 3", "turn = 3\nturn = 4", "Line 6, .*given twice"),
        ("turn = 3", "turn = 3\nTurn = 4", "'turn' is given twice"),
        ("turn = 3", "score = {jersey = 5,}", "Line 5, .*Braces hold"),
        ("turn = 3", "score = {\njersey = 5}", "Line 5, .*Braces hold"),
        ("turn = 3", "x = [\n{kind = foot},\n]", "Line 6, .*Braces hold"),
        ("turn = 3", "x = [\n{a = 1}\n{a = 2},\n]", "Line 7, .*comma is missing"),
        ("turn = 3", 'x = [["0101" "0102"]]', "Line 5, (?!.*Write)"),
        ("turn = 3", "counters.militia.move = 1", r"heading \[overrides.counters\]"),
        ("turn = 3", "terrains.swamp.cost = 2", r"heading \[overrides.tables.terrains\]"),
        ("turn = 3", "turn = 5", "turn must be a whole number from 1 to 4"),
        ("turn = 3", "turn = 2.5", "turn: .*whole number"),
        ('"krylon-movement"', '"Recover"', "phase: 'Recover' could mean"),
        ("zones_of_control = false", 'zones_of_control = "no"', "options: .*one of True, False"),
        ('"water"', '"watr"', "terrain.*Did you mean 'water'"),
        ('"0913" = "water"', '"0913" = "water"\n913 = "land"', "terrain: '0913' is given twice"),
        ("attack = 3", "atack = 3", "overrides: counters: samurai: .*Did you mean 'attack'"),
        ("attack = 3", 'attack = "__import__(1)"', "samurai.attack must be a whole number"),
        ("jersey = 5", "jersey = 1.5", "score.jersey must be like 7"),
        ('"tolls"', '"toll"', "state: .*condition 'toll'. Did you mean 'tolls'"),
        ('"guard-infantry"', '"gard infantry"', "unit 1: .*Did you mean 'guard-infantry'"),
        ('hex = "0811"\n', "", "unit 2: It needs a hex"),
        ('"0811"', "81", "unit 2: 81 is not clearly a hex"),
        ('"0811"', '"9911"', "unit 2: .*9911"),
        ("confused", "confuzed", "unit 2: .*Did you mean 'confused'"),
        ('"0811"', '"0812"', r"unit 2: .*cannot share 0812. \[III.C, HS-65\]"),
        ('"0811"', '"0913"', r"unit 2: .*cannot be in 0913 \(water\). \[VII\]"),
        ('hex = "0812"', 'hex = "0812"\nside = "krylon"', "unit 1: .*fights for New Jersey"),
        ('"pad-a"\n', '"pad', "Line 36, .*cut off"),
        ("[[units]]", "[units]", "Line .*given twice"),
    ],
)
def test_a_slip_is_refused_with_the_place_and_the_cause(clean, typed, said):
    assert re.match(f"mine.toml: .*{said}", complaint(changed(CLEAN, clean, typed), "mine.toml"))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(("confused = true", f"confused = {word}") for word in ("yes", "On", "true,", "true;")),
        ("zones_of_control = false", "zones_of_control = no"),
        ("zones_of_control = false", "zones of control = false"),
        *(
            ("turn_limit = 4", line)
            for line in ("turn limit = 4", "turn_limit: 4", "turn limit=04")
        ),
        *(
            ('title = "The Road to Trenton"', f"title = {typed}")
            for typed in (
                *("The Road to Trenton", "The Road to Trenton # day 1", '"The Road to Trenton'),
                *('"The Road to Trenton\u201d', "\u2018The Road to Trenton\u2019"),
                *('The Road to Trenton"', "'The Road to Trenton\""),
            )
        ),
        ('hex = "0812"', "hex = 8,12"),
        ('"0913" = "water"', "0913 = water"),
        ("[terrain]", "[terrain"),
        ('[[units]]\nkind = "samurai"', '[[units]\nkind = "samurai"'),
        ("[overrides.counters.samurai]", "[overrides.counters.\u201csamurai\u201d]"),
    ],
)
def test_the_line_that_is_advised_gives_what_was_meant(clean, typed):
    text = changed(CLEAN, clean, typed)
    number, meant = re.search(r"Line (\d+), .* Write: (.*)", complaint(text, "mine.toml")).groups()
    lines = text.split("\n")
    lines[int(number) - 1] = meant
    assert terms(read("\n".join(lines))) == clean_terms("hack-and-sack")


SAMURAI = '[[units]]\nkind = "samurai"\nhex = 711\n'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BASE + "title = 1st lesson", 'Write: title = "1st lesson"'),
        (BASE + 'about = "C:\\Users"', 'Write: about = "C:\\\\Users"'),
        (BASE + "title = 1984", "text, in quotes"),
        (BASE + 'turn = "3"', "a whole number, without quotes"),
        (BASE + "turn =\n" + SAMURAI, "value is missing"),
        (BASE + "Lesson one\n", "a # comment"),
        (BASE + SAMURAI + 'confused = "yes"', "true or false, without quotes"),
        (BASE + '[options]\njokes = "false"', "without quotes"),
        (BASE + SAMURAI.replace("[[units]]", "[units]"), "[[units]], in double brackets"),
        (BASE + SAMURAI.replace("[[units]]", ""), "[[units]], in double brackets"),
        (BASE + SAMURAI + 'kind = "legion"\nhex = 712', "its own line, [[units]]"),
        (BASE + "[[options]]\njokes = false", "Write [options]."),
        (BASE + "jokes = false", "under the line [options]"),
        (BASE + SAMURAI + "turn_limit = 5", "turn_limit to the top"),
        (BASE + "[overrides.counters.legion]\nmove = 3\nturn = 2", "turn to the top"),
        ("[options]\njokes = false\n" + BASE, "game to the top"),
        ("{\\rtf1\\ansi " + BASE + "}", "Save it as plain text"),
        ("<!DOCTYPE html><html>", "web page"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_slip_gets_advice(text, said):
    assert said in complaint(text, "mine.toml")


@pytest.mark.parametrize("name", NAMES)
def test_no_name_within_a_table_is_taken_for_a_setting(name):
    rules = definition_of(name).rules
    records = (rules.unit_type, *rules.body_types.values(), *rules.frames)
    names = {f.name for record in records for f in fields(record)}
    names |= {*own_names(rules.state_type), *(option.name for option in rules.options)}
    names |= set(keys_in(rules.components.values)) - {"title", "about"}
    assert not set(map(folded, names)) & scenarios._SETTINGS


@pytest.mark.parametrize(
    ("name", "clean", "typed"),
    [
        (
            "hack-and-sack",
            {"counters": {"guard-infantry": {"move": 9}}, "map": {"terrain": {"0913": "water"}}},
            {"Counters": {"Guard Infantry": {"MOVE": 9}}, "map": {"terrain": {913: "Water"}}},
        ),
        (
            "hnakra-wars",
            {"map": {"holes": ["0715", "1109"]}, "tables": {"terms": {"squad": ["tommy-gun"]}}},
            {"map": {"holes": (715, "11,9")}, "tables": {"terms": {"squad": ["Tommy Gun"]}}},
        ),
    ],
)
def test_overrides_in_a_cell_take_the_spellings_of_a_file(name, clean, typed):
    expected = terms(hexnb.new(name, "sandbox", overrides=clean))
    assert terms(hexnb.new(name, "sandbox", overrides=typed)) == expected
    assert terms(hexnb.new(name, "sandbox").fork(overrides=typed)) == expected


SWORD = '[[units]]\nkind = "sword"\nhex = 101\n'
HOLES = 'game = "hnakra-wars"\nbase = "sandbox"\n[overrides.map]\nholes = '


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        ('game = "hot-spot"', "no [[units]], and names no base"),
        ('game = "hot-spot"\nbase = "raid"\n[terrain]\n101 = "x"', "0101, which is not on the map"),
        (CLEAN.encode("utf-16")[:-1], "cut off in the middle of a character"),
        (BASE + "#" * 500_000, "limit of 500,000 bytes"),
        ("a = " + "[" * 24 + "]" * 24, "limit of 24 levels"),
        ("a = " + "[" * 400_000, "limit of 24 levels"),
        ("a." * 200_000 + "a = 1", "limit of 24 levels"),
        ("turn = " + "9" * 400_000, "too many digits"),
        ('game = "hnakra-wars"\n' + SWORD * 1001, "more units than the limit of 1,000"),
        (BASE + '[[state.stack]]\nframe = "tally"\n' * 201, "limit of 200"),
        (BASE + "[overrides.counters.legion]\nmove = 1000", "from -999 to 999"),
        (BASE + f"[overrides.counters.legion]\nname = '{'x' * 2001}'", "limit of 2,000"),
        (HOLES + str([101] * 101), "more items than the limit of 100"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_file_with_too_little_or_too_much_is_refused(text, said):
    assert said in complaint(text, "mine.toml")


@pytest.mark.parametrize("method", ["make_setup", "new_unit", "check", "opening"])
def test_a_bug_of_ours_is_not_blamed_on_the_file(method, monkeypatch):
    def bug(*_):
        raise KeyError("ours")

    saved = to_json(read(CLEAN))
    monkeypatch.setattr(type(definition_of("hack-and-sack").rules), method, bug)
    with pytest.raises(KeyError, match="ours"):
        read(CLEAN)
    if method in ("make_setup", "check"):
        with pytest.raises(KeyError, match="ours"):
            opened(saved, "mine.json")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (
            'units = ["legion-9"]\nwinners = ["0711"]\nlength = 1',
            "no unit in play called 'legion-9'",
        ),
        ('units = ["samurai-1"]\nwinners = []\nlength = 1', "winners"),
        ('units = ["samurai-1"]\nwinners = ["0711"]\nlength = 0', "length must be"),
    ],
)
def test_a_frame_that_does_not_fit_is_named(fields, said):
    text = f'{BASE}phase = "krylon-combat"\n{SAMURAI}[[state.stack]]\nframe = "retreat"\n{fields}'
    save = json.loads(to_json(read(text.partition("[[state")[0])))
    save["lines"][0]["steps"][0]["changes"]["stack"] = tomllib.loads(text)["state"]["stack"]
    assert re.search(f"stack: retreat: .*{said}", complaint(json.dumps(save), "mine.json"))


def test_a_complaint_about_a_huge_value_stays_short():
    assert len(complaint(f"game = '{'x' * 5000}'", "mine.toml")) < 700


@settings(SEEDED, max_examples=50)
@given(st.sampled_from(sorted(TYPED)), st.data())
def test_a_file_with_any_value_spoiled_is_refused_or_playable(name, choices):
    data = tomllib.loads(TYPED[name])
    spoil(data, choices.draw)
    refused_or_playable(tomli_w.dumps(data), "mine.toml")


@settings(SEEDED, max_examples=50)
@given(
    st.sampled_from(sorted(TYPED)), st.integers(0, 400), st.integers(0, 9), st.binary(max_size=3)
)
def test_a_file_with_any_bytes_mistyped_is_refused_or_playable(name, at, length, typed):
    raw = TYPED[name].encode()
    refused_or_playable(raw[:at] + typed + raw[at + length :], "mine.toml")


def test_a_maps_rows_can_be_typed_as_lines_of_text():
    listed, lines = (
        hexnb.new("hot-spot", "sandbox", overrides={"map": {"rows": rows}})
        for rows in (["C C ~", "C ~ x"], "\nC C ~\n C ~ x\n")
    )
    assert lines.overrides == listed.overrides


@pytest.mark.parametrize("call", [hexnb.new, hexnb.sheet])
def test_a_file_given_as_a_games_name_is_sent_to_load(call):
    with pytest.raises(hexnb.HexnbError, match=r"hexnb.load\('mine.toml'\)"):
        call("mine.toml")
