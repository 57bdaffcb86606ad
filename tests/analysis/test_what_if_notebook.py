"""The what-if notebook gives the right answer for every battle of a save."""

import re
from collections import Counter
from fractions import Fraction

import nbformat
import pytest

import hexnb
from scripts.notebooks import ROOT

CELLS = nbformat.read(ROOT / "notebooks/what-if.ipynb", as_version=4).cells
FIXTURES = ROOT / "tests/fixtures/format-1"


def notebook_on(game, *wanted):
    names = {"hexnb": hexnb, "game": game}
    for cell in CELLS:
        if any(text in cell.source for text in ("class Refight", *wanted)):
            exec(cell.source, names)
    return names


def played(name, scenario, level="novice", turns=4, **options):
    game = hexnb.new(name, scenario, seed=2, options=options)
    game.players = dict.fromkeys(game.sides, level)
    game.autoplay(turns)
    return game


SAVES = {
    "class": lambda: hexnb.load(ROOT / "notebooks/class-game.json"),
    "hot-spot": lambda: played("hot-spot", "skirmish", turns=6),
    "hnakra-wars": lambda: played("hnakra-wars", "skirmish", turns=2),
    "first-edition": lambda: played("hnakra-wars", "skirmish", "random", edition=1),
    "classic": lambda: played("classic", "salt-road", turns=5),
}


@pytest.mark.parametrize("save", SAVES)
def test_every_battle_is_fought_again_as_it_was_and_has_the_games_own_odds(save):
    game = SAVES[save]()
    names, compared, after_a_retreat = notebook_on(game), 0, 0
    found = names["battles"](game)
    assert len(found) == sum(event.kind == "battle" for event in game.log) > 5
    for battle in found:
        refight = names["Refight"](game, battle)
        table, before = refight.table(), refight.before
        assert refight.is_as_played and table.Chance.sum() == 1
        assert refight.with_dice(battle.dice).position == refight.played.position
        (happened,) = table.query("Played != ''").Result
        assert battle.text.endswith(f"{happened}.")
        after_a_retreat += refight.actions[0].kind == "retreat"
        # The odds come by another road, but only while nothing else in the step has changed them.
        since = game.log[len(before.log) : battle.Index]
        changes = ("move",) if game.name == "hnakra-wars" else ("battle", "retreat", "move")
        if not battle.units or any(event.kind in changes for event in since):
            continue
        defenders = [u for u in battle.units if before.units[u].side != battle.side]
        if len(defenders) == 1 or game.name == "hnakra-wars":
            odds = before.odds(battle.units[:-1], battle.units[-1])
            if "blast" in " ".join(odds.working).lower() or battle.side == "neutral":
                continue
            lost = Counter()
            for row in table.itertuples():
                lost.update(dict.fromkeys(filter(None, row.Destroyed.split(", ")), row.Chance))
            assert lost[battle.units[-1]] == odds.losses.get(battle.units[-1], 0), battle.text
            compared += 1
    assert compared > 1 and (after_a_retreat > 1 or save != "class")


def test_a_battle_of_two_dice_counts_all_36_falls(tmp_path):
    (tmp_path / "two.toml").write_text(
        'game = "classic"\ntitle = "Two"\n'
        'units = [{ kind = "a", hex = "0101" }, { kind = "b", hex = "0201" }]\n'
        '[map]\nrows = """\n. . .\n. . .\n"""\n[counters]\n'
        'a = { side = "red", attack = 1, defend = 1, move = 1 }\n'
        'b = { side = "blue", attack = 1, defend = 1, move = 1 }\n'
        '[combat]\ndice = 2\ncolumns = ["1:1"]\nrows = """\n' + "NE\n" * 9 + 'DE\nDE\n"""\n'
    )
    game = hexnb.load(tmp_path / "two.toml", seed=1)
    game.end_phase()
    game.attack("a-1", "b-1", dice=[2, 3])
    names = notebook_on(game)
    table = names["Refight"](game, *names["battles"](game)).table()
    assert table.iloc[1].tolist()[:2] == ["11, 12", Fraction(3, 36)]
    assert (list(table.Destroyed), table.Played[0]) == (["", "b-1"], "This happened")


@pytest.mark.parametrize("name", ["hack-and-sack", "hot-spot", "hnakra-wars", "classic"])
def test_the_chooser_captions_both_boards_of_an_old_save_and_leaves_it_alone(name):
    game = hexnb.load(FIXTURES / f"{name}.json")
    place = game.step, game.position
    names = notebook_on(game, "chooser = ", "deaths = ")
    *_, (number, battle) = (each for each in enumerate(names["found"]) if each[1].dice)
    names["chooser"].index = number
    other = (battle.dice[0] % 6 + 1, *battle.dice[1:])
    names["other"].label = str(sum(other))
    (real, first), (fancied, second) = (box.children for box in names["pair"].children)
    for caption, opening, dice in ((real, "As played", battle.dice), (fancied, "What if", other)):
        faces = re.search(rf"{opening}, with ([\d +]+): \w", caption.value)[1]
        assert sum(map(int, faces.split("+"))) == sum(dice)
    assert first.game.step == second.game.step == battle.step
    assert first.game.log == game.log[: len(first.game.log)] != second.game.log
    assert (game.step, game.position) == place


def test_a_save_with_no_battle_or_with_rules_that_are_missing_says_so(tmp_path):
    names = notebook_on(hexnb.new("hot-spot", "skirmish"), "chooser = ", "deaths = ")
    assert names["answer"].value == "This game has no battle."

    @hexnb.rule("battle")
    def bold(battle):
        """Attacks are one column better."""
        battle.shift(1)

    game = hexnb.new("hack-and-sack", "sandbox", seed=1, rules=[bold])
    fighters = game.place("samurai", "0606"), game.place("bikers", "0706")
    game.jump(phase="krylon-combat")
    game.attack(*fighters, dice=[6])
    game.save(tmp_path / "bold.json")
    names = notebook_on(hexnb.load(tmp_path / "bold.json"), "chooser = ", "deaths = ")
    assert "cannot be fought again" in names["answer"].value and not names["pair"].children
