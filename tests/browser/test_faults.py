"""The traps of the widget stack, and the other hosts that a board must run in."""

import os
import sys

import ipykernel
import pytest
from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, awaited, free_port, serving
from tests.browser.test_board import SANDBOX

MARKUP = "<img src=x onerror=document.title='hacked'>"


def test_a_double_click_acts_once_and_a_busy_kernel_is_said(lab):
    notebook = lab.run(SANDBOX)
    board, page = notebook.board(), notebook.page
    board.click("samurai-1")
    before = notebook.value("game.step")
    with board.answered():
        page.mouse.dblclick(*board.point("0707"))
    assert notebook.value("game.step") == before + 1
    with board.answered():
        board.button("End phase").dblclick(delay=100)
    assert notebook.value("[game.turn, game.phase]") == [1, "jersey-movement"]

    # Some kernels take clicks on a second thread. There, a cell holds them up only at the table.
    gate = lab.folder / "go"
    notebook.start(
        "import os, time\n"
        "from hexnb.session.game import table_of\n"
        "with table_of(game).lock:\n"
        f"    while not os.path.exists({str(gate)!r}): time.sleep(0.1)"
    )
    page.mouse.click(*board.point("samurai-1"))
    expect(board.root.locator(".hexnb-map")).to_contain_text("Samurai")
    expect(board.notice).to_contain_text("Python is not answering")
    gate.touch()
    expect(board.notice).to_have_count(0)


@pytest.mark.skipif(not (7, 0) <= ipykernel.version_info[:2] < (7, 4), reason="It has no such bug.")
def test_a_click_that_arrives_as_the_kernel_sends_a_reply_is_still_read(lab):
    notebook = lab.open(lab.write(f"{SANDBOX}board = game.board()\nboard"))
    notebook.wait_listening()
    notebook.command("notebook:run-all-cells")
    board = notebook.board()
    sending, clicked = lab.folder / "sending", lab.folder / "clicked"
    # Like a send, this look at the socket uses up the only signal that a message has come.
    notebook.python(
        "import pathlib, time\n"
        "stream = get_ipython().kernel.shell_stream\n"
        "def send():\n"
        f"    pathlib.Path({str(sending)!r}).touch()\n"
        "    for _ in range(200):\n"
        f"        time.sleep(0.1 * (not pathlib.Path({str(clicked)!r}).exists()))\n"
        "    stream.socket.events\n"
        "stream.io_loop.add_callback(stream.io_loop.call_later, 1, send)"
    )
    for _ in range(200):
        notebook.page.wait_for_timeout(100 * (not sending.exists()))
    with board.answered():
        notebook.page.mouse.click(*board.point("samurai-1"))
        notebook.page.wait_for_timeout(500)
        clicked.touch()
    assert notebook.value("board.selected") == "samurai-1"


def test_a_bots_answer_is_dropped_if_a_cell_has_played_its_turn_meanwhile(lab):
    notebook = lab.run(
        "import hexnb, threading, time\n"
        "asked, overtaken = threading.Event(), threading.Event()\n"
        "def bot(view, actions, rng):\n"
        "    if not asked.is_set():\n"
        "        asked.set()\n"
        "        overtaken.wait(30)\n"
        "    return view.action('end-phase')\n"
        "game = hexnb.new('hack-and-sack', 'sandbox', seed=1, players={'jersey': bot})\n"
        "game"
    )
    board = notebook.board()
    board.press("End phase")
    notebook.python("asked.wait(30); game.autoplay(); overtaken.set(); time.sleep(1)")
    expect(board.button("Skip")).to_have_count(0)
    assert notebook.value("[game.turn, game.to_act, len(game.lines)]") == [2, "krylon", 1]
    expect(board.notice).to_have_count(0)


def test_the_board_outlives_another_canvass_error_a_failed_frame_and_scrolling(lab):
    spoiler = (
        "import ipycanvas\nc = ipycanvas.Canvas(height=3000)\ndisplay(c)\nc.fill_circle(5, 5, -1)"
    )
    notebook = lab.run(SANDBOX, spoiler)
    board, page = notebook.board(), notebook.page
    page.mouse.move(*board.point("0707"))
    top = board.root.bounding_box()["y"]
    page.mouse.wheel(0, 2500)
    expect(board.root).not_to_be_in_viewport()
    assert board.root.bounding_box()["y"] < top
    notebook.python(
        "import contextlib\n"
        "from hexnb.drawing.scene import Circle\n"
        "from hexnb.board.driver import driver_of\n"
        "from hexnb.session.game import table_of\n"
        "layers = driver_of(table_of(game)).boards[0]._display.layers\n"
        "spoiled = [(), (), (), (), (Circle(0, 0, 99, '#000000'), Circle(0, 0, float('nan')))]\n"
        "with contextlib.suppress(ValueError):\n"
        "    layers.show(layers._bounds, layers._scale, spoiled)\n"
        "game.move('samurai-1', '0707')"
    )
    board = notebook.board()
    board.wait_painted("0707")
    board.wait_painted("0607", painted=False)

    notebook.command("docmanager:save")
    other = lab.open(page.evaluate(f"() => {NOTEBOOK}.context.path")).board()
    other.click("samurai-1", "0807")
    board.wait_painted("0807")


def test_running_a_cell_a_hundred_times_piles_up_no_widgets_or_tasks(lab):
    notebook = lab.run("import asyncio, ipywidgets, hexnb")
    cell = (
        "game = hexnb.new('hack-and-sack', seed=1)\n"
        "game.players = dict.fromkeys(game.sides, 'random')\n"
        "game.board()._let_computer_play()"
    )
    again = f"""async ([code, times]) => {{
        const kernel = {NOTEBOOK}.sessionContext.session.kernel;
        const run = () => kernel.requestExecute({{code}}, true, {{cellId: 'one'}});
        while (times--) await run().done;
    }}"""
    widgets = "len(ipywidgets.widgets.widget._instances)"
    drivers = "sum('Driver._run' in repr(task.get_coro()) for task in asyncio.all_tasks())"
    awaited(notebook.page, again, [cell, 1])
    before = notebook.value(widgets)
    assert notebook.value(drivers) == 1
    awaited(notebook.page, again, [cell, 100], seconds=240)
    notebook.python("await asyncio.sleep(2)")  # Longer than a driver waits between turns.
    assert notebook.value(f"[{widgets}, {drivers}]") == [before, 1]


def test_markup_in_a_scenario_file_stays_text_everywhere(lab):
    (lab.folder / "markup.toml").write_text(
        f'game = "hack-and-sack"\ntitle = "{MARKUP}"\nabout = "{MARKUP}"\n'
        f'phase = "krylon-movement"\n[overrides.counters.samurai]\nname = "{MARKUP}"\n'
        f'[overrides.map.cities]\n"0812" = "{MARKUP}"\n'
        '[[units]]\nkind = "samurai"\nhex = "0607"\n'
    )
    notebook = lab.run(
        "import hexnb\ngame = hexnb.load('markup.toml')\ngame",
        "from IPython.display import HTML\nHTML(game.to_svg())",
    )
    board, page = notebook.board(), notebook.page
    expect(board.panel).to_contain_text(MARKUP)
    board.click("samurai-1", "0307")
    expect(board.notice).to_contain_text(MARKUP)
    board.click("0707")
    expect(board.root.locator(".hexnb-caption")).to_contain_text(MARKUP)
    board.hover("0807")
    board.hover("0707")
    expect(board.root.locator(".hexnb-tip")).to_contain_text(MARKUP)
    expect(board.root.locator(".hexnb-page")).to_contain_text(f"{MARKUP} 1 moves")
    for tab in ("Tables", "Rules", "Save", "More"):
        board.button(tab).click()
        assert page.locator("img[src=x]").count() == 0
    launcher = lab.run("import hexnb\nhexnb.play()").page
    expect(launcher.locator(".hexnb-launcher")).to_contain_text(MARKUP)
    for each in (page, launcher):
        assert (each.locator("img[src=x]").count(), each.title() == "hacked") == (0, False)


@pytest.mark.parametrize("host", ["notebooks", "voila/render"])
def test_the_board_plays_in_notebook_7_and_under_voila(lab, host):
    notebook = lab.go(f"/{host}/{lab.write(SANDBOX)}")
    if host == "notebooks":
        notebook.wait_idle()
        notebook.command("notebook:run-all-cells")
    board = notebook.board()
    board.click("samurai-1", "0707")
    board.wait_painted("0707")
    expect(board.root.locator(".hexnb-page")).to_contain_text("Samurai 1 moves")


MARIMO = """
import marimo
app = marimo.App()

@app.cell
def _():
    import hexnb
    hexnb.new("hot-spot", "skirmish").board()
"""


def test_marimo_shows_the_still_picture_and_says_why(lab, tmp_path):
    port, script = free_port(), tmp_path / "game.py"
    script.write_text(MARIMO)
    url = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "marimo", "run", str(script), "--headless", "--no-token"]
    command += ["--host=127.0.0.1", f"--port={port}"]
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"), str(tmp_path))
    env = os.environ | homes | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    with serving(command, url, tmp_path / "log", env), lab.browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        expect(page.locator(".hexnb-still")).to_contain_text("cannot host", timeout=60_000)
        expect(page.locator(".hexnb-still img")).not_to_have_js_property("naturalWidth", 0)


def test_a_shipped_notebook_shows_its_pictures_before_it_is_run(lab):
    page = lab.open("tutorials/controls.ipynb").page
    expect(page.locator(".jp-RenderedImage img").first).to_be_attached()
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
