from playwright.sync_api import expect


def test_a_student_solves_an_exercise_of_the_first_lesson_by_clicks(lab):
    notebook = lab.open("tutorials/hnakra-wars/1-the-turn.ipynb")
    notebook.command("notebook:run-all-cells")
    # Run All ends by scrolling to the last cell, which would move a board from under a click.
    notebook.page.locator(".hexnb-board").nth(7).wait_for(state="attached", timeout=90_000)
    notebook.wait_idle()
    board = notebook.board(1)
    expect(board.root).to_contain_text("Put a hross on each flag")
    board.press("Check")
    expect(board.root).to_contain_text("Not yet")

    board = notebook.board(1)  # Brings the whole map back into sight.
    board.click("1615", "2015")
    board.press("Commit orders")
    expect(board.root).to_contain_text("as far as this exercise goes")
    board.press("Check")
    expect(board.root).to_contain_text("Solved")
    assert not notebook.errors
