"""Homework from the teacher's first click to the grade book, with no code typed."""

import re

from playwright.sync_api import expect

import hexnb
from hexnb.registry import NAMES
from tests.browser.arriving import press, press_play


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value


def upload(page, button, *paths):
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files(paths)


def attack(board):
    board.click("chariot-1", "bikers-1")
    board.press("Roll the dice")
    board.skip()


def test_homework_is_set_solved_over_two_sittings_handed_in_and_graded(lab, tmp_path):
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    game.place("chariot", "0607"), game.place("bikers", "0707")
    game.jump(phase="krylon-combat")
    game.save(tmp_path / "start.json")
    notebook = lab.open("notebooks/start.ipynb")
    page = notebook.page
    press_play(page)
    open_file = page.get_by_role("button", name="Open a save or scenario")
    upload(page, open_file, tmp_path / "start.json")
    board = notebook.board()
    board.button("More").click()
    board.press("Edit the position")
    expect(board.root.locator(".hexnb-chip").last).to_be_in_viewport(ratio=1)
    board.press("Assignment")
    board.root.get_by_label("Name of the assignment").fill("First blood")
    board.press("Destroy a unit")
    board.click("bikers-1")
    board.press("1/3")
    board.press("Play the solution")
    attack(board)
    board.press("Check")
    file = downloaded(page, board.button("Download the assignment"))
    file.save_as(assignment := tmp_path / file.suggested_filename)

    board.button("More").click()
    board.button("New game").click()
    upload(page, open_file, assignment)
    expect(page.locator(".hexnb-goal")).to_contain_text("with a chance of 33%")
    board = notebook.board()
    attack(board)
    board.press("Check")
    board.button("Hand in").click()
    page.get_by_label("Your name").fill("Ann Lee")
    file = downloaded(page, page.get_by_role("button", name="Hand in", exact=True).first)
    file.save_as(work := tmp_path / file.suggested_filename)
    expect(page.get_by_label("Your name")).to_have_value("Ann Lee")

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start afresh").click()
    expect(page.locator(".hexnb-progress")).to_contain_text("0 exercises solved")
    upload(page, page.get_by_role("button", name="Upload a hand-in"), work)
    expect(page.locator(".hexnb-progress")).to_contain_text("1 exercise solved")
    press(page, "All games")
    expect(page.get_by_role("img", name="First blood: solved")).to_be_visible()
    press(page, "Notebook and lessons")

    notebook.command("docmanager:open", path="notebooks/teacher.ipynb")
    notebook.wait_idle()
    notebook.command("notebook:run-all-cells")
    (tmp_path / "film.json").write_bytes(b"{" + b" " * 11_000_000)  # More than one message holds.
    upload(
        page, page.get_by_role("button", name="Add files"), work, tmp_path / "film.json", assignment
    )
    expect(page.get_by_title("Ann Lee, First blood: solved")).to_be_visible()
    expect(page.locator(".hexnb-grade-book")).not_to_contain_text("own copy")
    grades = downloaded(page, page.get_by_role("link", name="Download grades.csv")).path()
    assert grades.read_text(encoding="utf-8-sig").splitlines()[1] == "Ann Lee,1,solved"
    assert (lab.folder / "notebooks/handed-in/film.json").stat().st_size == 11_000_001
    (lab.folder / "notebooks" / assignment.name).unlink()

    page.get_by_label("Scenario").select_option("hot-spot: Skirmish")
    sheet = downloaded(page, page.get_by_role("link", name="Download this sheet")).path()
    assert sheet.read_text(encoding="utf-8") == hexnb.sheet(hexnb.new("hot-spot", "skirmish")).html


def test_each_sheet_prints_on_two_pages(lab):
    printer = lab.browser.new_page()
    for name in NAMES:
        printer.set_content(hexnb.sheet(name).html)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", printer.pdf(format=paper))) in (1, 2)
