from playwright.sync_api import expect


def test_a_student_solves_the_first_exercise_by_clicks(lab):
    notebook = lab.open("tutorials/hot-spot/1-crustals.ipynb")
    notebook.command("notebook:run-all-cells")
    expect(notebook.page.locator(".hexnb-board")).to_have_count(6, timeout=90_000)
    notebook.wait_idle()
    board = notebook.board(1)
    verdict = board.root.locator(".hexnb-said")
    expect(board.root.locator(".hexnb-goal")).to_contain_text("carries the infantry to the flag")

    board.press("Check")
    expect(verdict).to_contain_text("Not yet. The infantry is in 1206")
    # The page may have scrolled as the cells filled in, and a map out of sight takes no click.
    board = notebook.board(1)
    board.click("1306")
    board.press("Turn left")
    board.press("Check")
    expect(verdict).to_contain_text("Solved")
    assert not notebook.errors
