from playwright.sync_api import expect


def test_a_student_holds_the_gap_by_clicks(lab):
    notebook = lab.open("tutorials/hack-and-sack/1-moving.ipynb")
    notebook.command("notebook:run-all-cells")
    board = notebook.board(5)
    expect(board.root).to_contain_text("no Bikers could reach a flag")

    board.click("samurai-1", "0912")
    board.press("Check")
    expect(board.root).to_contain_text("Not yet. The Bikers in")

    board.click("samurai-2", "1113")
    board.press("Check")
    expect(board.root).to_contain_text("Solved.")
    assert not notebook.errors
