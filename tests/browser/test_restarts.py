"""Nothing that a player has seen is lost to a killed kernel or a reloaded page."""

import json
import os
import signal
from random import Random

import pytest
from playwright.sync_api import expect

import hexnb
from tests.browser.arriving import press_play, start_invasion
from tests.browser.lab import NOTEBOOK

# Jupyter gives a kernel up after five quick restarts.
KILLS = int(os.environ.get("HEXNB_KILLS", "2"))
LAUNCHER = "import hexnb, os\nlauncher = hexnb.play()\nlauncher"
IS_SAVED = f"() => !{NOTEBOOK}.context.model.dirty"
# Follows hints, and leaves the computer's turns and the battles to play out at their own pace.
_KEEP_CLICKING = """el => {
    const next = "[data-role=hint], [role=dialog] button";
    const timer = setInterval(() => {
        if (el.hexnb.orphaned || !el.isConnected) clearInterval(timer);
        else if (!el.hexnb.silence) el.querySelector(next)?.click();
    }, 20);
}"""


def autosaves_of(lab):
    return lab.folder.parent / "data/hexnb/autosaves"


def carry_on(notebook):
    notebook.command("notebook:run-all-cells")
    notebook.page.locator(".hexnb-resume button").click()
    return notebook.board()


def kill(notebook, pid, board):
    os.kill(pid, signal.SIGKILL)
    expect(board.notice).to_contain_text("pick this game under Continue")
    notebook.page.get_by_role("button", name="Ok", exact=True).click()
    notebook.wait_idle()


@pytest.mark.skipif(os.name != "posix", reason="It needs SIGKILL.")
@pytest.mark.parametrize("name", ["hack-and-sack", "hot-spot", "hnakra-wars"])
def test_a_kernel_killed_at_random_moments_loses_nothing_that_was_shown(lab, name):
    game, rng, folder = hexnb.new(name, seed=1), Random(name), autosaves_of(lab)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(1)
    person, rival = game.sides
    game.players = {rival: "expert"}
    folder.mkdir(parents=True)
    game.save(folder / f"{name}-0a0a0a0a.json")
    notebook = lab.open(lab.write(LAUNCHER))
    for _ in range(KILLS):
        board, before = carry_on(notebook), game
        pid = notebook.value("os.getpid()")
        assert notebook.value("launcher.game.step") >= before.step
        revision = board.model("revision")
        board.root.evaluate(_KEEP_CLICKING)
        board._until(f"el.hexnb.model.get('revision') > {revision + 2}")
        notebook.page.wait_for_timeout(rng.uniform(0, 3000))
        kill(notebook, pid, board)

        (file,) = folder.iterdir()
        game = hexnb.load(file)
        shown = [line["text"] for line in board.model("log")["lines"] if line["kind"] != "heading"]
        saved = [event.text for event in game.view(person).log if event.kind != "turn"]
        assert shown and "\n".join(shown) in "\n".join(saved)
        assert game.log[: len(before.log)] == before.log and game.step >= before.step
        if game.result:
            break


def test_after_a_restart_continue_is_in_sight_and_an_undone_move_stays_undone(lab):
    notebook = lab.open("notebooks/start.ipynb")
    page = notebook.page
    press_play(page)
    start_invasion(page)
    board = notebook.board()
    board.press("Fill the pads")
    board.click("star-frigate-1", "0008")
    board.press("Undo")
    notebook.restart()
    press_play(page)
    resume = page.locator(".hexnb-resume button")
    expect(resume).to_be_in_viewport(ratio=1)
    page.wait_for_timeout(1000)
    expect(resume).to_be_in_viewport(ratio=1)
    resume.click()
    board = notebook.board()
    assert next(p["hex"] for p in board.model("pieces") if p["id"] == "star-frigate-1") == "pad-a"
    expect(board.button("Redo")).to_be_enabled()


def test_a_reload_just_after_starting_finds_the_board_and_ctrl_s_saves_from_it(lab):
    name = lab.write(LAUNCHER, "")
    notebook = lab.visit(f"/lab/workspaces/reloaded/tree/{name}")
    page = notebook.page
    notebook.command("notebook:run-all-cells")
    start_invasion(page)
    notebook.board().press("Fill the pads")
    page.wait_for_function(IS_SAVED)
    page.reload()
    board = notebook.board()
    board.press("Load the Frigates")

    page.evaluate(f"() => {NOTEBOOK}.model.sharedModel.cells[1].setSource('# mine')")
    board.root.get_by_role("application").focus()
    page.keyboard.press("Control+s")
    page.wait_for_function(IS_SAVED, timeout=10_000)
    assert "# mine" in (lab.folder / name).read_text()


def test_a_notebook_is_not_saved_for_someone_who_has_switched_autosave_off(lab):
    settings = lab.folder.parent / "settings/@jupyterlab/docmanager-extension"
    settings.mkdir(parents=True, exist_ok=True)
    switch = settings / "plugin.jupyterlab-settings"
    switch.write_text(json.dumps({"autosave": False}))
    try:
        name = lab.write(LAUNCHER)
        before, notebook = (lab.folder / name).read_text(), lab.open(name)
        with notebook.page.expect_response("**/docmanager-extension:plugin"):
            notebook.command("notebook:run-all-cells")
        notebook.page.wait_for_timeout(1000)
        assert (lab.folder / name).read_text() == before
    finally:
        switch.unlink()
