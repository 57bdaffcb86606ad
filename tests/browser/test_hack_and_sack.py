from playwright.sync_api import expect


def test_a_full_turn_by_clicks_with_a_reload_in_the_middle(lab):
    notebook = lab.run(
        "import hexnb\n"
        "game = hexnb.new('hack-and-sack', seed=1, players={'jersey': 'novice'})\n"
        "game"
    )
    board = notebook.board()
    with board.answered(2):
        board.button("Chariot").hover()
        notebook.page.mouse.down()
        notebook.page.mouse.move(*board.point("pad-b"), steps=5)
        notebook.page.mouse.up()
    assert notebook.value("game.units['chariot-1'].hex") == "pad-b"
    board.press("Fill the pads", "Load the Frigates")
    board.click("star-frigate-2", "1202")
    board.press("Land them for me")
    assert not notebook.value("game.units['chariot-1'].carrier")
    board.press("Undo")
    board.click("star-frigate-2")
    board.press("Chariot 1")
    board.click("1103")
    place = board.button("Undo").bounding_box()
    board.press("Undo")
    assert board.button("Undo").bounding_box() == place
    board.click("1103")
    assert notebook.value("game.units['chariot-1'].hex") == "1103"

    notebook.reload()
    board = notebook.board()
    board.wait_painted("1103")
    board.press("End phase")
    expect(board.prompt).to_contain_text("Chariot 1 must attack")
    board.click("chariot-1")
    board.hover("1104")
    expect(board.panel.locator(".hexnb-battle")).to_contain_text("column 3")
    board.click("1104")
    board.press("Roll the dice")
    expect(board.root.locator(".hexnb-page")).to_contain_text("column 3. Result")

    while notebook.value("game.turn") == 1:
        if notebook.value("game.to_act") == "krylon" and board.model("spots"):
            board.click(next(iter(board.model("spots"))))
        notebook.page.wait_for_timeout(200)
    expect(board.root.locator(".hexnb-track")).to_contain_text("Turn 2 of 15")
    assert not notebook.errors


def test_any_unit_on_a_crowded_pad_can_board_and_so_can_one_that_a_zone_has_stopped(lab):
    notebook = lab.run(
        "import hexnb\n"
        "game = hexnb.new('hack-and-sack', 'sandbox', seed=1)\n"
        "for kind in ['star-frigate'] + 4 * ['legion', 'samurai']:\n"
        "    game.place(kind, 'pad-a')\n"
        "for kind, h in [('star-frigate', '0606'), ('chariot', '0507'), ('bikers', '0708')]:\n"
        "    game.place(kind, h)\n"
        "game"
    )
    board = notebook.board()
    board.click("samurai-2", dy=-0.25)
    board.press("Board Star Frigate 1")
    assert notebook.value("game.units['samurai-2'].carrier") == "star-frigate-1"
    board.click("chariot-1", "0607")
    assert notebook.value("game.units['chariot-1'].stopped")
    board.click("chariot-1")
    board.press("Board Star Frigate 2")
    assert notebook.value("game.units['chariot-1'].carrier") == "star-frigate-2"
