from playwright.sync_api import expect

from tests.browser.arriving import board_in_sight, start_lesson


def test_a_student_holds_the_gap_by_clicks(lab):
    notebook = lab.open("tutorials/hack-and-sack/1-moving.ipynb")
    start_lesson(notebook.page)
    # The cells above a board grow as they fill in, which would move it from under a click.
    expect(notebook.page.locator(".hexnb-board")).to_have_count(6, timeout=90_000)
    notebook.wait_idle()
    board = board_in_sight(notebook, 5)
    expect(board.root).to_contain_text("no Bikers could reach a flag")

    board.click("samurai-1", "0912")
    board.press("Check")
    expect(board.root).to_contain_text("Not yet. The Bikers in")

    board.click("samurai-2", "1113")
    board.press("Check")
    expect(board.root).to_contain_text("Solved.")
    assert not notebook.errors
