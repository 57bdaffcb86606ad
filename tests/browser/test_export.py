"""An exported replay, opened from a file with the network off."""

import pytest
from playwright.sync_api import expect

import hexnb
from tests.export.test_export import march, played

pytestmark = pytest.mark.slow
CAST = """() => [...document.querySelectorAll(".hexnb-motion > *")]
    .map((node) => [node.dataset.face, node.style.left, node.style.top].join()).sort()"""


@pytest.fixture
def show(server, tmp_path):
    context, faults = server.browser.new_context(offline=True), []

    def show(game):
        game.export(tmp_path / "replay.html")
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        page.goto((tmp_path / "replay.html").as_uri())
        return page

    yield show
    context.close()
    assert faults == []


def test_a_counter_slides_and_the_keys_go_both_ways(show):
    page = show(march())
    counter, slider = page.locator('[data-level="1"]'), page.get_by_role("slider")
    expect(counter).to_have_count(0)
    page.keyboard.press("ArrowRight")
    start = counter.bounding_box()
    page.evaluate("""() => new MutationObserver(() => {
        window.slid ||= document.querySelector(".hexnb-sliding")?.getAnimations().length;
    }).observe(document.body, { childList: true, subtree: true })""")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("() => window.slid && !document.querySelector('.hexnb-sliding')")
    expect(page.get_by_role("log")).to_contain_text("moves from 0607 to 0807")
    assert counter.bounding_box()["x"] > start["x"] + start["width"]
    page.keyboard.press("ArrowLeft")
    expect(slider).to_have_value("1")
    assert counter.bounding_box() == start


def test_playing_to_the_end_gives_the_picture_that_the_slider_does(show):
    game = played("hot-spot", "skirmish")
    page = show(game)
    page.keyboard.press("End")
    expect(page.locator(".result")).to_have_text(game.result.reason)
    end = page.evaluate(CAST)
    page.get_by_role("button", name=f"Turn {game.turn}").click()
    expect(page.locator("h2")).to_contain_text(f"Turn {game.turn}")
    assert page.evaluate(CAST) != end
    page.get_by_label("Speed").select_option("Fast")
    page.get_by_role("button", name="Close up").click()
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".result")).to_have_text(game.result.reason)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.evaluate(CAST) == end
    fight = """() => JSON.parse(recording.textContent).stops.findIndex(s => s.card?.dice.length)"""
    page.get_by_role("slider").fill(str(page.evaluate(fight)))
    expect(page.locator(".hexnb-came-up")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Home")
    expect(page.locator(".hexnb-battle")).to_have_count(0)


def test_a_users_words_stay_text(show):
    words = "</script><b>&amp;"
    overrides = {"counters": {"samurai": {"name": words}}}
    game = hexnb.new("hack-and-sack", "sandbox", seed=1, overrides=overrides)
    game.move(game.place("samurai", "0607"), "0707")
    page = show(game)
    page.keyboard.press("End")
    expect(page.get_by_role("log")).to_contain_text(words)
