import re

import pytest
from playwright.sync_api import expect

import hexnb


def test_a_design_is_painted_named_downloaded_and_started_from_the_launcher(lab):
    notebook = lab.run("import hexnb\ngame = hexnb.new('classic', 'sandbox')\ngame")
    page, board = notebook.page, notebook.board()
    board.button("More").click()
    board.press("Edit the position", "Foot")
    board.click("0204")
    board.press("Militia")
    board.click("0905")
    board.press("Map", "Hills")
    with board.answered():
        page.mouse.move(*board.point("0302"))
        page.mouse.down()
        page.mouse.move(*board.point("0305"), steps=2)
        page.mouse.up()
    board.press("Objective")
    board.click("0905")
    board.press("Terms")
    # The letters are the board's shortcuts too.
    board.root.get_by_label("Title").fill("")
    board.root.get_by_label("Title").press_sequentially("Hunter Hill")
    page.keyboard.press("Tab")
    page.keyboard.press("Control+a")
    page.keyboard.type("Take the town.", delay=40)
    board.root.get_by_label("Turn limit").fill("4")
    with page.expect_download() as download:
        board.button("Download the file").click()
    file = lab.folder / download.value.suggested_filename
    download.value.save_as(file)
    mine = hexnb.load(file)
    assert (file.name, mine.scenario.about) == ("hunter-hill.toml", "Take the town.")
    assert mine.scenario.turn_limit == 4
    assert [mine.map.terrain(f"030{n}") for n in range(1, 7)] == ["clear", *["hills"] * 4, "clear"]
    assert not notebook.errors

    notebook = lab.run("import hexnb\nhexnb.play()")
    notebook.page.get_by_role("button", name=file.name).click()
    expect(notebook.page.get_by_text("Hunter Hill. Take the town.")).to_be_visible()
    notebook.page.get_by_role("button", name="Start", exact=True).click()
    expect(notebook.board().root.locator(".hexnb-track")).to_contain_text("Turn 1 of 4")
    file.unlink()


@pytest.mark.parametrize(("paper", "name"), [("A4", "pocket"), ("Letter", "salt-road")])
def test_each_part_of_a_print_and_play_set_takes_one_page(lab, paper, name):
    printer = lab.browser.new_page()

    def pages(sheet):
        printer.set_content(sheet.html)
        return len(re.findall(rb"/Type\s*/Page\b", printer.pdf(format=paper)))

    game = hexnb.new("classic", name)
    rules, whole = pages(hexnb.sheet(game)), pages(hexnb.sheet(game, print_and_play=True))
    assert whole == rules + printer.locator(".page").count()
    side = printer.locator("figure svg").first.bounding_box()["width"]
    assert side == pytest.approx(15 * 96 / 25.4, abs=1)
