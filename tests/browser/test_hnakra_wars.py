import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(("edition", "column"), [(1, "13-19"), (2, "13-15")])
def test_two_people_and_a_computer_play_a_full_turn_by_clicks(lab, edition, column):
    # The hnéraki always charge, so one is sure to arrive in Red's hex.
    options = {"edition": edition, "seats": 3, "charge_chance": 6}
    notebook = lab.run(
        "import hexnb\n"
        f"game = hexnb.new('hnakra-wars', seed=1, options={options})\n"
        "game.players = {'green': 'novice'}\n"
        "game"
    )
    board = notebook.board()
    board.press("Show the board for Red")
    board.press("Move them all")
    board.click("1505", "red@1707", "1507")
    board.wait_painted("1507", layer=4)
    board.press("Commit orders", "Show the board for Blue")
    board.wait_painted("1507", layer=4, painted=False)
    board.press("Commit orders")

    board.skip()
    board.press("Show the board for Red", "Red Tommy gun 1")
    board.hover("neutral@1507")
    expect(board.root.locator(".hexnb-battle")).to_contain_text(f"column {column}")
    board.click("neutral@1507")
    if dialog := board.model("overlay")["dialog"]:
        board.press(dialog["buttons"][0]["label"])
    board.press("Commit orders", "Show the board for Blue")
    board.press("Commit orders")
    expect(board.root.locator(".hexnb-track")).to_contain_text("Turn 2 of 8")
    assert any(
        "Red Tommy gun 1 attacks Hnakra" in e for e in notebook.value("[e.text for e in game.log]")
    )
    assert not notebook.errors
