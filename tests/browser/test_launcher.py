"""The launcher's looks."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.arriving import press

WITH_SAVES = """
import hexnb
from hexnb.session import autosave
from hexnb.session.game import table_of
for name in ("classic", "hack-and-sack", "hnakra-wars", "hot-spot"):
    autosave.keep_now(table_of(hexnb.new(name, seed=1)))
hexnb.play()"""
MEASURES = """menu => {
    const all = [...menu.querySelectorAll("*")];
    return {
        smallest: Math.min(...all.map(node => parseFloat(getComputedStyle(node).fontSize))),
        beyond: Math.max(...all.map(node => node.getBoundingClientRect().right)) - innerWidth,
    };
}"""


@pytest.mark.parametrize("theme", ["JupyterLab Light", "JupyterLab Dark"])
def test_both_pages_fit_each_screen_and_pass_axe(lab, theme):
    notebook = lab.run(WITH_SAVES, size=(1366, 768))
    page, menu = notebook.page, notebook.page.locator(".hexnb-menu")
    notebook.command("apputils:change-theme", theme=theme)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    press(page, "Fill the window")

    def check(*in_sight):
        for label in in_sight:
            expect(menu.get_by_role("button", name=label).first).to_be_in_viewport(ratio=1)
        measures = menu.evaluate(MEASURES)
        assert measures["smallest"] >= 11 and measures["beyond"] <= 0
        assert Axe().run(page, context=".hexnb-menu").response["violations"] == []

    for width, height in ((1366, 768), (820, 1180), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        check("Notebook and lessons", "turn 1", "Play Skirmish")
        press(page, "Hnakra Wars:Set up a game")
        check("Notebook and lessons", "Start")
        seats = menu.get_by_role("group", name="Red", exact=True).get_by_role("button").all()
        assert len(seats) == 6
        assert width < 1366 or len({round(seat.bounding_box()["y"]) for seat in seats}) == 1
        press(page, "All games")
