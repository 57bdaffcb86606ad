from playwright.sync_api import expect

from tests.browser.arriving import board_in_sight, start_lesson
from tests.browser.lab import NOTEBOOK, awaited

LESSON = "tutorials/hot-spot/1-crustals.ipynb"
# From the top of the paragraph before each board to the board's foot, less the room that there is.
OVERHANG = """() => [...document.querySelectorAll(".hexnb-board")].map(board => {
    const cell = board.closest(".jp-Cell"), gap = 30;
    const step = cell.previousElementSibling.querySelector("p:last-child").offsetHeight + gap;
    const room = board.closest(".jp-WindowedPanel-outer").clientHeight;
    return step + board.getBoundingClientRect().bottom - cell.getBoundingClientRect().top - room;
})"""


def start(notebook):
    start_lesson(notebook.page)
    expect(notebook.page.locator(".hexnb-board")).to_have_count(6, timeout=90_000)
    notebook.wait_idle()


def test_a_student_solves_the_first_exercise_and_finds_it_again_another_day(lab):
    notebook = lab.open(LESSON)
    page = notebook.page
    start(notebook)
    expect(page.get_by_role("heading", name="crustals and collisions")).to_be_in_viewport()
    assert max(page.evaluate(OVERHANG)) <= 0
    board = board_in_sight(notebook, 1)
    verdict = board.root.locator(".hexnb-said")
    expect(board.root.locator(".hexnb-goal")).to_contain_text("carries the infantry to the flag")

    board.press("Check")
    expect(verdict).to_contain_text("Not yet. The infantry is in 1206")
    # A map out of sight takes no click.
    board = board_in_sight(notebook, 1)
    board.click("1306")
    board.press("Turn left")
    board.press("Check")
    expect(verdict).to_contain_text("Solved")
    assert not notebook.errors

    notebook.command("docmanager:save")
    awaited(
        page, f"async () => {{ await {NOTEBOOK}.sessionContext.shutdown(); {NOTEBOOK}.dispose() }}"
    )
    notebook.command("docmanager:open", path=LESSON)
    lost = page.locator(".jp-OutputArea-output", has_text="model not found").first
    says = lost.evaluate("el => getComputedStyle(el, '::before').content", timeout=60_000)
    assert "Start the lesson" in says
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    notebook.wait_idle()
    start(notebook)
    expect(notebook.board(1).root.locator(".hexnb-said")).to_contain_text("Solved")
