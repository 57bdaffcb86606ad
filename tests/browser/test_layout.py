"""Room for the map, and nothing in its way, on a laptop, a tablet and a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.arriving import press, press_play
from tests.browser.test_whole_games import serious_findings
from tests.playing import GAMES

MID_GAME = """
import hexnb
game = hexnb.new({name!r}, seed=3)
game.players = dict.fromkeys(game.sides, "expert")
game.autoplay(2)
game.players = {{game.sides[1]: "expert"}}
game.autoplay()
game
"""
# Whatever else of the board has a box that is drawn, and overlaps the map's.
ON_THE_MAP = """el => {
    const map = el.querySelector(".hexnb-map"), box = map.getBoundingClientRect();
    const clipped = (node) => {
        let {left, top, right, bottom} = node.getBoundingClientRect();
        for (let up = node.parentElement; el.contains(up); up = up.parentElement) {
            if (getComputedStyle(up).overflow === "visible") continue;
            const b = up.getBoundingClientRect();
            [left, top] = [Math.max(left, b.left), Math.max(top, b.top)];
            [right, bottom] = [Math.min(right, b.right), Math.min(bottom, b.bottom)];
        }
        return Math.min(right, box.right) - Math.max(left, box.left) > 1
            && Math.min(bottom, box.bottom) - Math.max(top, box.top) > 1;
    };
    const isMap = (node) => node.contains(map) || node.closest(".hexnb-lens");
    return [...el.querySelectorAll("*")].filter(n => !isMap(n) && clipped(n)).map(n => n.className);
}"""
SMALLEST_TEXT = """el => Math.min(...[...el.querySelectorAll("*")]
    .filter(node => node.checkVisibility() && [...node.childNodes].some(n => n.nodeType === 3))
    .map(node => parseFloat(getComputedStyle(node).fontSize)))"""
# Scrolls through the log, and counts the places where two headings overlap.
HEADINGS_OVERLAP = """page => {
    const headings = [...page.querySelectorAll(".hexnb-heading")];
    let overlaps = 0;
    for (let top = 0; top < page.scrollHeight; top += 7) {
        page.scrollTop = top;
        const boxes = headings.map((node) => node.getBoundingClientRect());
        overlaps += boxes.some((box, i) => i && box.top < boxes[i - 1].bottom - 1);
    }
    return [headings.length > 2 && page.scrollTop > 0, overlaps];
}"""
# Points at each lit hex in sight. Counts the tips, and those that hide a counter that can act.
TIPS_IN_THE_WAY = """({hexnb: {map, model}}) => {
    const {camera} = map, origin = map.el.getBoundingClientRect();
    const own = model.get("pieces").filter(({side}) => side === model.get("overlay").drags);
    const places = [...Object.keys(model.get("spots")), ...own.map(({hex}) => hex)];
    const hidden = places.map((hex) => map.centers.get(hex)).filter((at) => camera.sees(...at))
        .flatMap((at) => {
            map.hover(at);
            const tip = map.tip.getBoundingClientRect();
            return !tip.width ? [] : own.some(({x, y, size}) => {
                const [px, py] = camera.toScreen(x, y), half = size * camera.scale / 2 - 1;
                return Math.abs(origin.x + px - tip.x - tip.width / 2) < half + tip.width / 2
                    && Math.abs(origin.y + py - tip.y - tip.height / 2) < half + tip.height / 2;
            });
        });
    map.hover(null);
    return [hidden.length, hidden.filter(Boolean).length];
}"""
IS_WHOLE = """node => {
    const box = node.getBoundingClientRect();
    return box.width > 0 && box.left >= 0 && box.right <= innerWidth + 1
        && node.scrollWidth <= node.clientWidth + 1;
}"""


def enlarged(lab, name, **context):
    notebook = lab.run(MID_GAME.format(name=name), **context)
    board = notebook.board()
    board.button("Enlarge").click()
    expect(board.button("Notebook")).to_be_visible()
    return notebook, board


def test_started_from_the_command_the_map_has_most_of_the_window(lab):
    notebook = lab.visit("/")
    press_play(notebook.page)
    press(notebook.page, "Hack & Sack New Jersey:Play Skirmish")
    board = notebook.board()
    expect(board.button("Notebook")).to_be_visible()
    box = board.root.locator(".hexnb-map").bounding_box()
    assert box["width"] * box["height"] >= 0.55 * 1366 * 768
    expect(board.root.locator(".hexnb-aim")).to_be_in_viewport(ratio=1)
    board.button("Notebook").click()
    expect(notebook.page.locator(":popover-open")).to_have_count(0)


@pytest.mark.parametrize("name", GAMES)
def test_nothing_lies_on_the_map_and_no_text_is_small(lab, name):
    notebook, board = enlarged(lab, name)

    def check():
        notebook.page.mouse.move(0, 0)
        assert board.root.evaluate(ON_THE_MAP) == []
        assert board.root.evaluate(SMALLEST_TEXT) >= 11

    assert (
        board.root.evaluate("el => el.hexnb.map.camera.scale") >= board.model("overlay")["legible"]
    )
    check()
    assert board.root.locator(".hexnb-page").evaluate(HEADINGS_OVERLAP) == [True, 0]
    board.press("Hint")
    expect(board.notice).to_be_visible()
    check()
    for tab in ("Tables", "Rules", "Save", "More"):
        board.button(tab).click()
        check()
    board.press("Concede")
    expect(board.root.get_by_role("dialog")).to_be_visible()
    check()
    board.press("Yes, concede")
    expect(board.root.locator(".hexnb-result")).to_contain_text("Victory")
    assert "hexnb-result" in board.root.evaluate(ON_THE_MAP), "the check can fail"
    assert board.root.evaluate(SMALLEST_TEXT) >= 11 and serious_findings(notebook.page) == []
    board.press("Rematch")
    board.skip()
    assert notebook.value("game.turn") == 1 and not notebook.errors


@pytest.mark.parametrize("size", [(820, 1180), (390, 844)])
def test_a_tablet_and_a_phone_lose_no_information(lab, size):
    notebook, board = enlarged(lab, "hack-and-sack", size=size, has_touch=True)
    in_sight = ".hexnb-prompt, .hexnb-hint, .hexnb-now, .hexnb-fact, .hexnb-score, .hexnb-aim"
    parts = board.root.locator(f"{in_sight}, .hexnb-buttons > *, .hexnb-tabs > *").all()
    assert len(parts) > 12
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
        assert part.evaluate(IS_WHOLE), part.inner_text()
    for part in (".hexnb-card", ".hexnb-report", ".hexnb-page"):
        board.root.locator(part).scroll_into_view_if_needed()
        assert board.root.locator(part).evaluate(IS_WHOLE)
    box = board.root.locator(".hexnb-map").bounding_box()
    assert box["width"] >= size[0] - 2 and box["height"] >= 0.4 * size[1]
    sees = (
        "(el, hexes) => hexes.some(h => el.hexnb.map.camera.sees(...el.hexnb.map.centers.get(h)))"
    )
    assert board.root.evaluate(sees, list(board.model("spots"))), "a pad to fill is in sight"
    assert board.root.evaluate(ON_THE_MAP) == [] and board.root.evaluate(SMALLEST_TEXT) >= 11
    assert serious_findings(notebook.page) == []


def test_in_a_notebook_the_opening_card_is_whole_and_no_tip_hides_a_hross(lab):
    board = lab.run("import hexnb\nhexnb.new('hnakra-wars', seed=1).board('red')").board()
    card = board.root.locator(".hexnb-report")
    expect(card).to_contain_text("Goal:")
    expect(card).to_be_in_viewport(ratio=1)
    assert card.evaluate("card => card.scrollHeight <= card.clientHeight")
    board.press("Move them all")
    tips, in_the_way = board.root.evaluate(TIPS_IN_THE_WAY)
    assert tips > 20 and in_the_way == 0


def test_a_stack_fans_out_an_enemy_drags_the_map_and_the_overview_steers(lab):
    notebook = lab.run(
        "import hexnb\n"
        "game = hexnb.new('hot-spot', 'sandbox', seed=1)\n"
        "for kind in ('hovercraft', 'ziegler-infantry', 'hovercraft'): game.place(kind, '0909')\n"
        "game.place('crawler', '1009')\n"
        "game.jump(phase='ziegler-movement')\n"
        "game.board('ziegler')"
    )
    board, page = notebook.board(), notebook.page
    board.hover("0909")
    expect(board.root.locator(".hexnb-fan img[src]")).to_have_count(3)

    def camera():
        return board.root.evaluate("({hexnb: {map: {camera}}}) => [camera.x, camera.y]")

    x, y = board.point("1009")
    before = camera()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y - 60, steps=4)
    page.mouse.up()
    assert camera()[1] > before[1] and board.model("answered") == 0
    board.root.locator(".hexnb-overview").click(position={"x": 50, "y": 3})
    assert camera()[1] < before[1]
