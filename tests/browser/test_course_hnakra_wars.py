from playwright.sync_api import expect

from tests.browser.arriving import board_in_sight, start_lesson


def test_a_student_solves_an_exercise_of_the_first_lesson_by_clicks(lab):
    notebook = lab.open("tutorials/hnakra-wars/1-the-turn.ipynb")
    start_lesson(notebook.page)
    # The cells above a board grow as they fill in, which would move it from under a click.
    notebook.page.locator(".hexnb-board").nth(7).wait_for(state="attached", timeout=90_000)
    notebook.wait_idle()
    board = board_in_sight(notebook, 1)
    expect(board.root).to_contain_text("Put a hross on each flag")
    board.press("Check")
    expect(board.root).to_contain_text("Not yet")

    board = board_in_sight(notebook, 1)  # Brings the whole map back into sight.
    board.click("1615", "2015")
    board.press("Commit orders")
    expect(board.root).to_contain_text("as far as this exercise goes")
    board.press("Check")
    expect(board.root).to_contain_text("Solved")
    assert not notebook.errors
