"""The launcher's pages, driven by the messages that a browser sends."""

import json
from base64 import b64decode
from html import escape
from pathlib import Path

import nbformat
import pytest

import hexnb
from hexnb.registry import definition_of
from hexnb.session import autosave
from hexnb.session.game import table_of
from tests.playing import GAMES, pick

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture
def launcher():
    launcher = hexnb.play()
    yield launcher
    launcher.close()


@pytest.mark.parametrize(
    ("card", "scenario", "rival", "credited"),
    [
        ("Hack & Sack New Jersey", "Skirmish", "jersey", "Michael Fischer"),
        ("Hot Spot", "Skirmish", "ziegler", "W. G. Armintrout"),
        ("Hnakra Wars", "Skirmish", "blue", "Roger M. Wilcox"),
        ("Classic", "Crow Ridge", "blue", "original"),
    ],
)
def test_one_click_starts_a_short_game_against_the_novice(
    launcher, card, scenario, rival, credited
):
    (row,) = (row for row in launcher._menu.form["rows"] if row["title"] == card)
    assert credited in row["credit"]
    pick(launcher, f"{card}:Play {scenario}")
    assert (launcher.game.scenario.title, launcher.game.players) == (scenario, {rival: "novice"})


def test_seats_outlast_a_change_of_scenario_but_not_a_return_to_the_front_page(launcher):
    pick(launcher, "Hot Spot:Set up a game", "Ziegler:Person", "All games")
    pick(launcher, "Hot Spot:Set up a game", "Technocrat:Computer: random")
    pick(launcher, "Scenario:The Raid on Chiros", "Ziegler:Person", "Start")
    assert (launcher.game.scenario.name, launcher.game.players) == (
        "raid",
        {"technocrat": "random"},
    )


def test_continue_comes_first_and_says_who_plays():
    game = hexnb.new("hot-spot", "skirmish", seed=1, players={"technocrat": "expert"})
    autosave.keep_now(table_of(game))
    first = hexnb.play()._menu.form["rows"][0]
    (item,) = first["items"]
    title, players = item["lines"]
    assert (first["title"], title, item["art"]) == (
        "Continue",
        "Hot Spot: Skirmish, turn 1",
        game.name,
    )
    assert players.startswith("Ziegler: person, Technocrat: expert (")


def test_the_front_page_is_small(launcher):
    assert len(json.dumps([launcher._menu.art, launcher._menu.form])) < 50_000 * len(GAMES)


@pytest.mark.parametrize("name", GAMES)
def test_the_start_page_stores_a_picture_of_each_game(launcher, name):
    (output,) = nbformat.read(NOTEBOOKS / "start.ipynb", as_version=4).cells[0].outputs
    path, page = f"covers/{name}.webp", output.data["text/html"]
    assert path in page and escape(definition_of(name).rules.title) in page
    assert (NOTEBOOKS / path).read_bytes() == b64decode(launcher._menu.art[name])
