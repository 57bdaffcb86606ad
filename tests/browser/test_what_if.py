from playwright.sync_api import expect

import hexnb
from tests.browser.arriving import start_invasion


def test_a_game_comes_back_by_upload_and_after_a_kernel_restart(lab, tmp_path):
    notebook = lab.run("import hexnb\nlauncher = hexnb.play()\nlauncher")
    page = notebook.page
    start_invasion(page)
    board = notebook.board()
    board.press("Fill the pads")
    board.button("Save").click()
    with page.expect_download() as download:
        board.press("Download")
    download.value.save_as(tmp_path / "mine.json")
    assert hexnb.load(tmp_path / "mine.json").position == notebook.value("launcher.game.position")

    board.press("Load the Frigates")
    loaded = notebook.value("launcher.game.position")
    with page.expect_file_chooser() as chooser:
        board.button("Upload").click()
    chooser.value.set_files(tmp_path / "mine.json")
    board.press("Yes, open it")
    expect(board.button("Load the Frigates")).to_be_visible()

    notebook.restart()
    expect(board.notice).to_contain_text("The kernel has stopped or restarted")
    notebook.command("notebook:run-all-cells")
    page.get_by_role("button", name="The Invasion, turn 1").click()
    expect(notebook.board().button("Load the Frigates")).to_be_visible()
    # The upload was of the same game, so the play that it replaced is another line of it.
    notebook.python("launcher.game.line = 1")
    assert notebook.value("launcher.game.position") == loaded


def test_the_timeline_and_edit_mode_work_by_mouse(lab):
    notebook = lab.run(
        "import hexnb\n"
        "game = hexnb.new('hack-and-sack', seed=1)\n"
        "game.players = dict.fromkeys(game.sides, 'novice')\n"
        "game.autoplay(3)\n"
        "game.players = {}\n"
        "game"
    )
    board = notebook.board()
    board.press("Replay")
    board.button("More").click()
    with board.answered():
        board.root.get_by_role("slider").click(position={"x": 2, "y": 6})
    expect(board.root.locator(".hexnb-track")).to_contain_text("Turn 1 of")
    board.press("Edit the position", "Yes, edit the position")
    board.drag("jersey-cow-1", "0610")
    board.wait_painted("0610")
    assert notebook.value("[game.units['jersey-cow-1'].hex, len(game.lines)]") == ["0610", 2]
    assert not notebook.errors
