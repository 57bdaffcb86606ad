"""What only a real browser shows: painting, reloading, input and layout."""

import pytest
from playwright.sync_api import expect

SANDBOX = """
import hexnb
game = hexnb.new("hack-and-sack", "sandbox", seed=1)
game.place("samurai", "0607")
game
"""


def test_the_board_survives_a_reload_and_a_second_cell(lab):
    notebook = lab.run(SANDBOX, "game")
    notebook.board(1).click("samurai-1", "0707")
    notebook.board(0).wait_painted("0707")
    notebook.reload()
    board = notebook.board(0)
    board.wait_painted("0707")
    board.click("samurai-1")
    expect(board.panel.locator("img[src*=polygon]")).to_be_visible()
    board.drag("samurai-1", "0807")
    board.wait_painted("0707", painted=False)
    notebook.board(1).wait_painted("0807")
    notebook.python("game.edit('samurai-1', hex='0606')")
    board.wait_painted("0606")
    assert not notebook.errors


@pytest.mark.parametrize("density", [1, 1.5, 2])
def test_clicks_near_corners_hit_the_right_hex_after_zoom_and_pan(lab, density):
    notebook = lab.run(SANDBOX, **({"device_scale_factor": density} if density > 1 else {}))
    board, page = notebook.board(), notebook.page
    board.button("Zoom in").click()
    page.mouse.move(*board.point("0806"))
    page.mouse.down()
    page.mouse.move(*board.point("0707"), steps=4)
    page.mouse.up()
    for h, dx, dy in (("0707", 0, 0.52), ("0708", 0.44, -0.25), ("0608", -0.44, 0.25)):
        board.click("samurai-1")
        board.click(h, dx=dx, dy=dy)
        assert notebook.value("game.units['samurai-1'].hex") == h
    canvas = board.root.locator("canvas").first
    assert canvas.evaluate("c => c.width / c.clientWidth") == pytest.approx(density, abs=0.3)


def test_hover_and_pan_send_nothing_and_keys_stay_out_of_the_notebook(lab):
    notebook = lab.run(SANDBOX)
    board, page = notebook.board(), notebook.page
    board.click("samurai-1")
    sent, cells = len(notebook.sent), notebook.cells()
    board.hover("0604")
    expect(board.root.locator(".hexnb-tip")).to_contain_text("50% to arrive")
    page.mouse.down()
    page.mouse.move(*board.point("0607"), steps=4)
    page.mouse.up()
    page.keyboard.type("abddmx")
    with board.answered():
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    assert len(notebook.sent) == sent + 1
    assert notebook.value("game.units['samurai-1'].hex") != "0607"
    assert notebook.cells() == cells
    inside = []
    for _ in board.root.locator(":is(button, input, select, [tabindex='0']):visible").all():
        page.keyboard.press("Tab")
        inside.append(board.root.evaluate("el => el.contains(document.activeElement)"))
    assert inside[0]
    assert not all(inside), "Tab leads out of the board"


def test_two_fingers_zoom(lab):
    notebook = lab.run(SANDBOX, has_touch=True)
    board, page = notebook.board(), notebook.page
    scale = "el => el.hexnb.map.camera.scale"
    before, (x, y) = board.root.evaluate(scale), board.point("0607")
    screen = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 40), ("touchMove", 50), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1) if apart]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert board.root.evaluate(scale) == pytest.approx(1.5 * before, rel=0.02)
    assert board.model("answered") == 0


def test_an_error_shows_beside_the_board_and_play_goes_on(lab):
    notebook = lab.run(SANDBOX)
    board = notebook.board()
    notebook.python("game.place('legion', '0724')")
    expect(board.root.locator(".hexnb-unseen")).to_have_text("1 more out of sight")
    notebook.python("game.place('bikers', '0522'); game.jump(phase='jersey-movement')")
    # The view goes to those who wait. The count of the unseen is the same before and after.
    board._until("el.hexnb.map.camera.y > 15")
    expect(board.root.locator(".hexnb-unseen")).to_have_text("1 more out of sight")
    notebook.python("game.jump(phase='krylon-movement')")
    notebook.python("game.observe(lambda _: 1 / 0, 'units')")
    board.click("samurai-1", "0707")
    expect(board.notice).to_contain_text("ZeroDivisionError")
    notebook.python("game.unobserve_all()")
    board.click("0807")
    board.wait_painted("0807")


def test_running_a_cell_again_closes_its_old_board(lab):
    notebook = lab.run(SANDBOX)
    notebook.board()
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    before = notebook.value(count)
    for _ in range(3):
        notebook.command("notebook:run-all-cells")
    notebook.board().click("samurai-1", "0707")
    assert notebook.value(count) == before
