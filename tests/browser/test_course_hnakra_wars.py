from playwright.sync_api import expect


def test_a_student_solves_an_exercise_of_the_first_lesson_by_clicks(lab):
    notebook = lab.open("tutorials/hnakra-wars/1-the-turn.ipynb")
    notebook.command("notebook:run-all-cells")
    board = notebook.board(1)
    expect(board.root).to_contain_text("Put a hross on each flag")
    board.press("Check")
    expect(board.root).to_contain_text("Not yet")

    board.click("2015", "1615")
    board.press("Commit orders")
    expect(board.root).to_contain_text("as far as this exercise goes")
    board.press("Check")
    expect(board.root).to_contain_text("Solved")
    assert not notebook.errors
