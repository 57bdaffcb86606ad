"""A review and the bar of win chances, by clicks."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_whole_games import serious_findings

LOST = """
import hexnb
game = hexnb.new("hack-and-sack", "skirmish", seed=1)
game.end_phase()
game.players = dict.fromkeys(game.sides, "expert")
game.autoplay()
game.players = {"jersey": "expert"}
game
"""


def test_from_the_result_to_the_worst_move_and_another_try(lab):
    notebook = lab.run(LOST)
    board = notebook.board()
    graph = board.root.locator(".hexnb-graph")
    board.press("Review")
    expect(board.panel).to_contain_text("Played: The phase was ended")
    better = notebook.value("game.review(progress=False).worst('krylon')[0].better.to")
    frame = board.color_at(better, layer=4, dx=0.56)[:3]
    assert frame == pytest.approx([0x12, 0xA1, 0x50], abs=8)
    assert serious_findings(notebook.page) == []
    with board.answered():
        graph.locator("svg").click()
    timeline = board.model("head")["timeline"]
    assert abs(timeline["at"] - timeline["last"] / 2) <= 1
    with board.answered():
        graph.get_by_role("button").click()
    board.press("Try again from here")
    expect(graph).to_be_hidden()
    board.button("More").click()
    board.press("Win chances")
    chance = notebook.value("round(100 * game.win_chances()['krylon'])")
    expect(board.root.locator(".hexnb-chances")).to_contain_text(f"Krylons {chance}%")
    assert notebook.value("game.step") == 0 and not notebook.errors
