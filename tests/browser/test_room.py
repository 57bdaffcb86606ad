"""Rooms, with a browser context for each guest."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

import hexnb
from tests.browser.lab import LiveBoard, free_port
from tests.browser.player import Finger, Mouse
from tests.browser.test_whole_games import serious_findings
from tests.playing import GAMES, short
from tests.room.conftest import host  # noqa: F401
from tests.room.guests import until

ROOT = Path(__file__).parent.parent.parent
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "color_scheme": "dark"}


def visit(lab, link, name=None, **device):
    page = lab.browser.new_context(**(device or LAPTOP)).new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda said: "Content Security" in said.text and page.errors.append(said))
    page.goto(link)
    if name:
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Take a seat").dblclick()
    return board_on(page)


def board_on(page):
    return LiveBoard(page, page.locator(".hexnb-board"))


def is_due(board):
    return board.model("overlay")["acting"]


@pytest.mark.parametrize("name", GAMES)
def test_a_laptop_and_a_phone_play_a_game_to_its_end(lab, host, name):  # noqa: F811
    game = hexnb.new(name, short(name), seed=1, turn_limit=None if short(name) else 3)
    link = host(game).class_link
    laptop, phone = visit(lab, link, "Ann"), visit(lab, link, "<b>Bo</b>", **PHONE)
    expect(laptop.root.locator(".hexnb-person")).to_have_text(["you", "<b>Bo</b>"])
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_findings(phone.page) == []
    players = Mouse(laptop), Finger(phone)
    while not game.result:
        due = until(lambda: game.result or [p for p in players if is_due(p.board)])
        for player in () if game.result else due:
            player.board.root.evaluate("el => el.hexnb.shows.end()")
            player.play(lambda head, board=player.board: not is_due(board))
    moved = {event.side for event in game.log if event.kind == "move"}
    assert game.result.finished and moved >= set(game.sides)
    for board in (laptop, phone):
        expect(board.root.locator(".hexnb-banner p")).to_have_text(game.result.reason)
        assert not board.page.errors
    with phone.page.expect_download() as download:
        phone.press("See the map")
        phone.button("Save").click()
        phone.press("Download")
    assert hexnb.load(download.value.path()).position == game.position


def test_a_guest_rejoins_after_a_reload_a_dropped_network_and_a_new_host(lab, host):  # noqa: F811
    room = host(hexnb.new("classic"))
    board = visit(lab, room.class_link, "Ann")
    page, status = board.page, board.page.locator("#status")

    def move(game, step):
        expect(status).to_be_empty()
        board = board_on(page)
        assert {p["hex"] for p in board.model("pieces")} == {u.hex for u in game.units.values()}
        board.press("Hint", "Follow hint")
        board.wait_painted(game.decisions()[-1].action.to)
        assert game.step == step

    expect(page).to_have_title(re.compile("Your turn"))
    move(room.games[0], 1)
    page.goto(room.class_link)
    move(room.games[0], 2)
    page.context.set_offline(True)
    expect(status).to_contain_text("out of reach")
    page.context.set_offline(False)
    move(room.games[0], 3)
    room.end(for_good=False)
    expect(status).to_contain_text("out of reach")
    room = host(hexnb.new("classic"))
    move(room.games[0], 4)
    room.revoke("red")
    expect(status).to_contain_text("This link does not work")
    assert not page.errors


@contextmanager
def nginx(home, outer, inner):
    """Run the lines of docs/rooms.md, with a certificate made for the purpose."""
    if not (program := os.environ.get("NGINX") or shutil.which("nginx")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("nginx is not on PATH.")
    lines = re.search("```nginx\n(.*?)```", (ROOT / "docs/rooms.md").read_text("utf-8"), re.S)[1]
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run(certify.split(), cwd=home, check=True, capture_output=True)
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (home / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {} http { access_log off;"
        + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        + f"server {{ listen 127.0.0.1:{outer} ssl; ssl_certificate cert; ssl_certificate_key key;"
        + f"{lines.replace('8470', str(inner))} }} }}"
    )
    with subprocess.Popen([program, "-p", home, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            until((home / "pid").exists)
            yield
        finally:
            proxy.terminate()


def test_behind_nginx_with_tls_under_a_prefix(lab, host, tmp_path, monkeypatch):  # noqa: F811
    game, outer = hexnb.new("classic"), free_port()
    room = host(game, url=f"https://localhost:{outer}/games/")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    monkeypatch.setenv("no_proxy", "*")
    with nginx(tmp_path, outer, room.settings.port):
        board = visit(lab, room.class_link, "Ann", **LAPTOP, ignore_https_errors=True)
        assert board.page.url == room.link("red")
        board.press("Hint", "Follow hint")
        board.page.goto(room.class_link)
        assert board.page.url == room.link("red")
        assert hexnb.join(room.class_link, "Bo").view.position == game.position
    assert game.step == 1 and not board.page.errors


def test_a_teacher_hosts_watches_survives_a_restart_and_grades(lab):
    shipped = nbformat.read(ROOT / "notebooks/room.ipynb", as_version=4)
    cell = next(c.source for c in shipped.cells if "hexnb.host(" in c.source)
    notebook = lab.run(cell.replace("lan=True", "lan=False"))
    view = notebook.page.locator(".hexnb-room")
    cards = view.locator(".hexnb-table-card")
    expect(cards).to_have_count(12)
    link = view.locator(".hexnb-invite code").inner_text()
    ann, bo = visit(lab, link, "Ann", **PHONE), hexnb.join(link, "Bo")

    notebook.start("import os, time\nwhile not os.path.exists('enough'): time.sleep(0.05)")
    Mouse(ann).play(lambda head: not is_due(ann))
    expect(cards.first).to_contain_text(re.compile("Ann.*Bo.*0:0", re.S))
    (lab.folder / "enough").touch()
    notebook.wait_idle()
    (lab.folder / "enough").unlink()
    assert serious_findings(notebook.page) == []

    position = bo.view.position
    notebook.restart()
    expect(view).to_contain_text("Run this cell again")
    for _ in range(2):
        notebook.command("notebook:run-all-cells")
        expect(view).to_contain_text("Restored as it was left")
        expect(view.locator(".hexnb-invite code")).to_have_text(link)
    assert bo.view.position == position

    view.get_by_role("button", name="Pause all").click()
    expect(ann.prompt).to_have_text("The host has paused the game.")
    view.get_by_role("button", name="Resume all").click()
    assert bo.wait(20)
    bo.apply(hexnb.Action("concede", choice=bo.side))
    cards.first.get_by_role("button", name="Open").click()
    view.get_by_role("button", name="Watch as the umpire").click()
    board = notebook.board()
    expect(cards.first).to_be_hidden()
    board.press("Review")
    expect(board.root.locator(".hexnb-graph svg")).to_be_visible()
    view.get_by_role("button", name="Save all").click()
    expect(view).to_contain_text("Saved 1 game")
    (folder,) = lab.folder.glob("games-*")
    assert list(hexnb.grade(folder, progress=False).student) == ["Ann", "Bo"]
    shutil.rmtree(folder)
    assert not notebook.errors and link[-14:] not in notebook.page.evaluate(
        "JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON())"
    )


def test_a_friend_is_invited_from_a_board(lab):
    notebook = lab.run(
        "import hexnb\nhexnb.new('hnakra-wars', 'skirmish', players={'blue': 'novice'})"
    )
    board = notebook.board()
    board.button("More").click()
    board.press("Invite", "At this computer")
    friend = visit(lab, board.panel.locator("code").inner_text())
    expect(board.panel.locator("code")).to_have_count(0)
    Mouse(friend).play(lambda head: not is_due(friend))
    expect(board.root.get_by_role("img", name="Ready")).to_be_visible()
    Mouse(board).play(lambda head: "Move" not in [p["title"] for p in head["phases"] if p["now"]])
    expect(friend.root.locator(".hexnb-page")).to_contain_text("moves to")
    assert not notebook.errors and not friend.page.errors
