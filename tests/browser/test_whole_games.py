"""Each game is played to its end by clicks, and for a turn by touch and by keyboard."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.player import Finger, Keyboard, Mouse
from tests.playing import GAMES


def serious_findings(page):
    found = Axe().run(page, context=".hexnb").response["violations"]
    return [
        (finding["id"], node["html"][:120], node["failureSummary"])
        for finding in found
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"][:3]
    ]


def turn_is(number):
    return lambda head: head["over"] or head["turn"].split()[1] == str(number)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_played_by_keyboard_then_by_touch_then_to_its_end_by_mouse(lab, name):
    notebook = lab.run(
        f"import hexnb\ngame = hexnb.new({name!r}, seed=2)\n"
        "game.players = {game.sides[1]: 'novice'}\ngame.autoplay()\ngame",
        has_touch=True,
    )
    board, page = notebook.board(), notebook.page
    cells = notebook.cells()

    Keyboard(board).play(turn_is(2))
    # Until the computer's turn has been shown, the prompt is a caption.
    is_announced = """el => {
        const [said, prompt] = ["[aria-live]", ".hexnb-prompt"].map(s => el.querySelector(s));
        return prompt.innerText && said.textContent.includes(prompt.innerText);
    }"""
    page.wait_for_function(is_announced, arg=board.root.element_handle(), polling=200)
    assert notebook.cells() == cells
    assert serious_findings(page) == []

    Finger(board).play(turn_is(3))
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    board.button("Tables").click()
    assert serious_findings(page) == []

    board.tap = page.mouse.click
    Mouse(board).play(lambda head: head["over"])
    assert notebook.value("game.result.finished")
    expect(board.prompt).to_have_text(notebook.value("game.result.reason"))
    moved = "{e.turn for e in game.log if e.kind == 'move' and e.side == game.sides[0]}"
    assert {1, 2, 3} <= set(notebook.value(f"list({moved})"))
    assert not notebook.errors
