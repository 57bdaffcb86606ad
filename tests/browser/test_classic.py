from playwright.sync_api import expect

from tests.playing import FOLDER

# Every attack pushes the defender back, so the test needs no particular roll.
RULES = """
@hexnb.rule("enter")
def ford(move):
    if move.hex == "0505" and move.roll("ford") == 1:
        move.stop()

@hexnb.rule("result")
def rout(battle):
    battle.result = "DR"
"""


def test_a_design_from_a_file_is_played_through_a_battle_under_house_rules(lab):
    notebook = lab.run(
        f"import hexnb\n{RULES}\n"
        f"game = hexnb.load({str(FOLDER / 'mill.toml')!r}, seed=1, rules=[ford, rout])\n"
        "game"
    )
    board = notebook.board()
    board.click("0104", "0504")
    board.drag("guns-1", "0404")
    board.click("0105", "0505")
    board.wait_painted("0505")
    board.press("End phase")

    # 4 and 2 are halved across the stream, and the Guns add 3, against 3.
    board.click("0604")
    card = board.root.locator(".hexnb-battle")
    expect(card).to_contain_text("column 2:1")
    expect(card.get_by_text("Defender retreats")).to_be_in_viewport(ratio=1)
    board.press("Attack at 2:1")
    # Zones and a friend leave the Militia only 0705, so Blue is not asked.
    expect(board.prompt).to_have_text("Red: advance into 0604, or stay.")
    board.click("0604")
    expect(board.prompt).to_have_text("Blue: move your units.")
    assert notebook.value("[game.units[n].hex for n in ('foot-2', 'militia-2')]") == [
        *("0604", "0705")
    ]
    assert not notebook.errors
