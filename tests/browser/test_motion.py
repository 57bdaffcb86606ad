"""Counters slide in the browser, battles get a card, and the log leads to the map and the rules."""

from playwright.sync_api import expect

from tests.browser.player import Mouse
from tests.browser.test_board import SANDBOX

# Has each animation stand still halfway, until the test lets it go.
HALFWAY = """el => {
    const {motion} = el.hexnb.shows, run = motion.run;
    window.stills = [];
    motion.run = (node, keyframes, ...rest) => {
        const travels = node.matches(".hexnb-sliding, .hexnb-shot");
        if (!travels) return run.call(motion, node, keyframes, ...rest);
        node.animate(keyframes, {duration: 1e6, delay: -5e5});
        return new Promise(go => stills.push(go));
    };
}"""
GO_ON = "() => stills.splice(0).forEach(go => go())"
RAID = """
import hexnb
deadly = {"tables": {"combat": {c: dict.fromkeys(range(1, 7), "Dx") for c in "12345"}}}
def raider(view, actions, rng):
    if view.units["bikers-1"].hex == "0807":
        return view.action("move", unit="bikers-1", to="0809")
    return next((a for a in actions if a.kind == "attack"), view.action("end-phase"))
game = hexnb.new("hack-and-sack", "sandbox", 1, {"jersey": raider}, overrides=deadly)
game.place("cossacks", "0810")
game.place("legion", "0720")
game.place("bikers", "0807")
game
"""


def test_a_counter_is_seen_between_its_hexes_and_then_the_canvas_has_it(lab):
    notebook = lab.run(SANDBOX)
    board, page = notebook.board(), notebook.page
    board.root.evaluate(HALFWAY)
    board.watching = True
    board.click("samurai-1", "0609")
    box, counters = (
        board.root.locator(".hexnb-sliding").bounding_box(),
        board.root.locator("canvas").nth(3),
    )
    (_, above), (_, below) = board.point("0607"), board.point("0609")
    assert above + 10 < box["y"] + box["height"] / 2 < below - 10
    expect(counters).to_be_hidden()
    page.evaluate(GO_ON)
    expect(counters).to_be_visible()
    board.wait_painted("0609")


def test_the_computers_turn_is_told_scene_by_scene_and_can_be_watched_again(lab):
    notebook = lab.run(RAID)
    board, page = notebook.board(), notebook.page
    board.root.evaluate(HALFWAY)
    board.watching = True
    board.press("End phase")
    expect(board.root.locator(".hexnb-sliding")).to_have_count(1)
    expect(board.prompt).to_have_text("New Jersey: 1 move.")
    assert notebook.value("game.turn") == 2, "the kernel does not wait for the picture"
    page.evaluate(GO_ON)
    card = board.root.locator(".hexnb-telling .hexnb-battle")
    expect(board.root.locator(".hexnb-shot")).to_have_count(1)
    expect(card).to_contain_text("Cossacks 1")
    expect(card.locator(".hexnb-die")).to_have_count(0)
    expect(board.root.locator(".hexnb-track")).to_contain_text("New Jersey 0")
    page.evaluate(GO_ON)
    expect(board.root.locator(".hexnb-report")).to_contain_text("Cossacks 1 is destroyed")

    board.press("Watch again")
    expect(board.root.locator(".hexnb-sliding")).to_have_count(1)
    board.button("Skip").click()
    expect(board.prompt).to_contain_text("Krylons to play.")

    line = board.root.locator(".hexnb-page .hexnb-kind-battle")
    line.hover()
    expect(board.root.locator(".hexnb-pointed")).to_have_count(1)
    line.get_by_role("link").first.click()
    expect(board.root.locator(".hexnb-report .hexnb-outcome")).to_have_text("Defender destroyed")
    board.root.locator('.hexnb-page [data-rule="II.1"]').click()
    expect(board.root.locator(".hexnb-report")).to_contain_text("VP equal to its Attack")
    assert not notebook.errors


def test_reduced_motion_and_the_speed_control_still_the_board(lab):
    notebook = lab.run(RAID, reduced_motion="reduce")
    board, page = notebook.board(), notebook.page
    board.root.evaluate(HALFWAY)
    board.watching = True
    glide = """({hexnb: {map}}) =>
        (map.camera.reveal(0, 99), getComputedStyle(map.stage).transitionDuration)"""
    assert board.root.evaluate(glide) == "0s"
    board.press("End phase")
    expect(board.root.locator(".hexnb-report")).to_contain_text("Cossacks 1 is destroyed")

    page.emulate_media(reduced_motion="no-preference")
    assert board.root.evaluate(glide.replace("99", "-99")) == "0.25s"
    board.root.get_by_label("Speed").select_option("Off")
    notebook.python("game.jump(phase='krylon-movement')")
    board.click("legion-1", "0820")
    board.wait_painted("0820")
    assert page.evaluate("stills.length") == 0


def test_a_replay_plays_by_itself_from_a_turn_mark(lab):
    notebook = lab.run(
        "import hexnb\n"
        "game = hexnb.new('hnakra-wars', 'skirmish', seed=1)\n"
        "game.players = dict.fromkeys(game.sides, 'novice')\n"
        "game.autoplay(2)\n"
        "game.players = {'blue': 'novice'}\n"
        "game"
    )
    board = notebook.board()
    step = notebook.value("game.step")
    board.root.get_by_label("Speed").select_option("Fast")
    board.press("Replay", "Turn 2")
    expect(board.root.locator(".hexnb-track")).to_contain_text("Turn 2 of")
    board.press("Play")
    expect(board.root.locator(".hexnb-track")).to_contain_text("Turn 3 of", timeout=60_000)
    expect(board.button("Play")).to_be_visible()
    assert notebook.value("game.step") == step and not notebook.errors


def test_skipping_a_turn_that_still_waits_behind_ones_own_move_brings_the_panels_back(lab):
    notebook = lab.run("import hexnb\nhexnb.new('classic', seed=2, players={'blue': 'novice'})")
    board = notebook.board()
    Mouse(board).play(lambda head: head["prompt"].startswith("Red: retreat"))
    board.root.evaluate(HALFWAY)
    board.watching = True
    board.click(next(iter(board.model("spots"))))
    board._until("el.hexnb.shows.holding && !el.hexnb.shows.playing.held")
    board.skip()
    expect(board.prompt).to_have_text(board.model("head")["prompt"])
