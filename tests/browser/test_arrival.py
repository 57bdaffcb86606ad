"""From the `hexnb` command to a game."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.arriving import press, press_play
from tests.browser.lab import NOTEBOOK

START = Path(__file__).parents[2] / "notebooks/start.ipynb"
RELEASED = Path(__file__).parents[1] / "fixtures/start-0.1.0.ipynb"
PICTURES_SHOW = """() => {
    const pictures = [...document.querySelectorAll(".jp-OutputArea button img")];
    return pictures.length === 4 && pictures.every(picture => picture.naturalWidth);
}"""


@pytest.fixture
def home(lab):
    """Give the user's home as it is before a first run."""
    shutil.copy(START, lab.folder / "notebooks")
    shutil.rmtree(lab.folder / ".workspaces", ignore_errors=True)
    yield lab.folder.parent
    shutil.copy(START, lab.folder / "notebooks")


def expect_to_fill_the_window(locator):
    expect(locator).to_be_visible()
    locator.page.wait_for_function(
        "el => el.offsetWidth === innerWidth && el.offsetHeight === innerHeight",
        arg=locator.element_handle(),
    )


def test_the_command_opens_on_the_games_and_two_clicks_start_one(lab, home):
    def users_files():
        folders = (home / name for name in ("config", "settings", "workspaces"))
        return {p: p.read_bytes() for folder in folders for p in folder.rglob("*") if p.is_file()}

    layout = {"data": {}, "metadata": {"id": "default"}}
    (home / "workspaces").mkdir(exist_ok=True)
    (home / "workspaces/default-37a8.jupyterlab-workspace").write_text(json.dumps(layout))
    before = users_files()
    notebook = lab.visit("/")
    page, menu = notebook.page, notebook.page.locator(".hexnb-menu")
    page.wait_for_function(PICTURES_SHOW)
    expect(page.locator(".jp-OutputArea button")).to_be_in_viewport(ratio=1)
    expect(page.locator("#filebrowser")).to_be_hidden()
    press_play(page)
    expect_to_fill_the_window(menu)
    assert page.locator(".Toastify__toast, .jp-Dialog").count() == 0

    press(page, "Notebook and lessons")
    expect(page.get_by_role("link", name="the controls")).to_be_in_viewport()
    press(page, "Fill the window", "Hack & Sack New Jersey:Play Skirmish")
    board = notebook.board()
    expect_to_fill_the_window(board.root)
    expect(menu).to_have_count(0)
    assert notebook.value("dict(launcher.game.players)") == {"jersey": "novice"}

    page.wait_for_function(f"() => !{NOTEBOOK}.context.model.dirty")
    page.reload()
    board = notebook.board()
    board.button("More").click()
    board.button("New game").click()
    expect_to_fill_the_window(menu)
    press(page, "Hnakra Wars:Set up a game", "More options", "Jokes:Off", "Start")
    expect(board.prompt).to_contain_text("plot your moves", ignore_case=True)
    expect_to_fill_the_window(board.root)
    assert users_files() == before and any((lab.folder / ".workspaces").iterdir())
    assert not notebook.errors


def test_play_works_on_the_next_visit_too_and_by_keyboard_on_a_phone(lab, home):
    for _ in range(2):
        page = lab.visit("/", size=(390, 844)).page
        page.locator(".jp-OutputArea button").first.press("Enter")
        expect_to_fill_the_window(page.locator(".hexnb-menu"))
        page.wait_for_function(f"() => !{NOTEBOOK}.context.model.dirty")
        lab.tidy()


def test_an_untrusted_start_page_shows_the_games_too(lab, home):
    path = lab.folder / "notebooks/start.ipynb"
    path.write_text(path.read_text().replace("Go further", "Go on"))
    page = lab.visit("/").page
    assert not page.evaluate(f"{NOTEBOOK}.model.cells.get(0).trusted")
    page.wait_for_function(PICTURES_SHOW)
    press_play(page)
    # JupyterLab asks first from 4.5.7 on.
    asks, menu = page.get_by_role("button", name="Run Once"), page.locator(".hexnb-menu")
    asks.or_(menu).wait_for()
    if asks.count():
        asks.click()
    expect_to_fill_the_window(menu)


def test_the_first_releases_start_page_leads_to_the_same_launcher(lab, home):
    shutil.copy(RELEASED, lab.folder / "notebooks/start.ipynb")
    notebook = lab.visit("/")
    notebook.page.locator(".jp-CodeCell .cm-content").click()
    notebook.page.keyboard.press("Shift+Enter")
    expect_to_fill_the_window(notebook.page.locator(".hexnb-menu"))
    press(notebook.page, "Hot Spot:Play Skirmish")
    expect_to_fill_the_window(notebook.board().root)


def test_in_another_notebook_the_launcher_stays_in_its_cell(lab):
    page = lab.run("import hexnb\nhexnb.play()").page
    press(page, "Classic:Set up a game", "All games")
    expect(page.get_by_role("button", name="Fill the window")).to_be_visible()
    assert page.locator(":popover-open").count() == 0


def test_play_says_why_it_does_nothing_while_the_kernel_starts(lab, home):
    notebook, held = lab.go("/api/status"), []
    page = notebook.page
    page.route(
        "**/api/sessions*", lambda r: held.append(r) if r.request.post_data else r.fallback()
    )
    page.goto(lab.url)
    press_play(page)
    expect(page.get_by_text("is still initializing")).to_be_visible()
    held.pop().continue_()
    page.unroute("**/api/sessions*")
    notebook.wait_idle()
    press_play(page)
    expect_to_fill_the_window(page.locator(".hexnb-menu"))
