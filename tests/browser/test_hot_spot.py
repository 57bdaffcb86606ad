from playwright.sync_api import expect

# Platform 3 starts a move away from Central, so that the first turn has a fight in it.
GAME = """
import hexnb
game = hexnb.new("hot-spot", seed=1)
game.edit("platform-3", hex="1310")
game.remove("crustal-j")
game
"""


def test_two_people_play_a_full_turn_by_clicks_behind_a_curtain(lab):
    notebook = lab.run(GAME)
    board = notebook.board()
    board.press("Show the board for Ziegler")
    board.click("crustal-g", "1115")
    assert notebook.value("game.bodies['crustal-g'].hex") == "1115"
    board.press("End phase")
    board.click("ziegler@0909")
    board.press("Hovercraft")
    board.drag("ziegler@0909", "0809")
    board.press("End phase", "End phase")

    expect(board.root).to_contain_text("Hand over to the Technocrat")
    board.press("Show the board for the Technocrat")
    expect(board.root.locator(".hexnb-page")).to_contain_text("Hovercraft: 0909 to 0809")
    board.click("platform-3", "1110")
    expect(board.root.locator(".hexnb-page")).to_contain_text("runs into Central Crustal")
    board.press("End phase")
    board.click("technocrat@1110")
    board.hover("1009")
    expect(board.panel.locator(".hexnb-battle")).to_contain_text("column 3:1")
    board.click("1009")
    board.press("End phase and fight")
    expect(board.root.locator(".hexnb-page")).to_contain_text("column 3:1")
    expect(board.root.locator(".hexnb-track")).to_contain_text("Turn 2")
    assert not notebook.errors


STAGES = """
import hexnb
game = hexnb.new("hot-spot", "sandbox", seed=1, options={"secrecy": False})
game.place("ziegler-infantry", "0910")
for kind in ("crawler", "heavy-beamer"):
    game.place(kind, "0908")
game.jump(2, "technocrat-movement")
game
"""


def test_a_group_fans_out_and_an_attacker_drives_on(lab):
    notebook = lab.run(STAGES)
    board = notebook.board()
    board.click("technocrat@0908", "0909", "technocrat@0909")
    board.press("Heavy beamer")
    board.click("1009", "technocrat@0909", "0910")
    board.press("Drive on")
    board.click("0809")
    board.press("Let it pass")
    assert notebook.value("sorted(u.hex for u in game.units.values())") == ["0809", "0910", "1009"]
    assert not notebook.errors
