from playwright.sync_api import expect

from tests.browser.arriving import board_in_sight, start_lesson
from tests.browser.lab import NOTEBOOK, awaited


def test_a_student_holds_the_gap_by_clicks(lab):
    notebook = lab.open("tutorials/hack-and-sack/1-moving.ipynb")
    start_lesson(notebook.page)
    # The cells above a board grow as they fill in, which would move it from under a click.
    expect(notebook.page.locator(".hexnb-board")).to_have_count(6, timeout=90_000)
    notebook.wait_idle()
    board = board_in_sight(notebook, 5)
    expect(board.root).to_contain_text("no Bikers could reach a flag")

    board.click("samurai-1", "0912")
    board.press("Check")
    expect(board.root).to_contain_text("Not yet. The Bikers in")

    board.click("samurai-2", "1113")
    board.press("Check")
    expect(board.root).to_contain_text("Solved.")
    assert not notebook.errors


def test_luck_is_shown_to_fail_and_a_solved_exercise_leads_on(lab):
    notebook = lab.open("tutorials/hack-and-sack/2-combat.ipynb")
    page = notebook.page
    start_lesson(page)
    expect(page.locator(".hexnb-board")).to_have_count(7, timeout=90_000)
    notebook.wait_idle()
    board = board_in_sight(notebook, 2)
    verdict = board.root.locator(".hexnb-said")

    # Both Chariots go for one enemy, and Check is pressed while the dice still fall.
    board.click("0607", "0707", "0806", "0707", "0808", "0807", "0907", "0807")
    board.watching = True
    board.press("Roll the dice", "Check")
    board.watching = False
    expect(verdict).to_contain_text("only by luck")
    board.press("Show it fail")
    assert "bikers-2" in [piece["id"] for piece in board.model("pieces")]

    board.press("Reset")
    board.click("0607", "0707", "0808", "0707", "0806", "0807", "0907", "0807")
    board.press("Roll the dice", "Check")
    expect(verdict).to_contain_text("1 of 4")
    board.button("Next exercise").click()
    expect(page.locator(".hexnb-goal", has_text="4 in 6")).to_be_in_viewport()

    awaited(page, f"() => (nb => nb.scrollToItem(nb.widgets.length - 1))({NOTEBOOK}.content)")
    progress = page.locator(".hexnb-progress")
    progress.hover()
    expect(progress.get_by_role("img", name="share-the-work: solved")).to_be_visible()
    progress.get_by_role("link", name="3. The special units").click()
    expect(page.get_by_role("heading", name="3: The special units")).to_be_visible()
    assert not notebook.errors
