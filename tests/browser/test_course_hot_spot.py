from playwright.sync_api import expect


def test_a_student_solves_the_first_exercise_by_clicks(lab):
    notebook = lab.open("tutorials/hot-spot/1-crustals.ipynb")
    notebook.command("notebook:run-all-cells")
    # Run All scrolls to the last cell when it is done, which would move a board from under a click.
    expect(notebook.page.locator(".hexnb-board")).to_have_count(6, timeout=90_000)
    notebook.wait_idle()
    board = notebook.board(1)
    verdict = board.root.locator(".hexnb-said")
    expect(board.root.locator(".hexnb-goal")).to_contain_text("carries the infantry to the flag")

    board.press("Check")
    expect(verdict).to_contain_text("Not yet. The infantry is in 1206")
    board.click("1306", "1307")
    board.press("Check")
    expect(verdict).to_contain_text("Solved")
    assert not notebook.errors
