"""What a link does not allow, and the limits."""

import json
import socket
from urllib.parse import urlsplit

import pytest
import websocket

import hexnb
from hexnb.room import addresses, guards, opening
from tests.room.guests import Page, PutOut, fetch, until


@pytest.fixture
def room(host):
    return host(hexnb.new("hot-spot", "skirmish"))


def test_it_listens_on_loopback_unless_told_otherwise(host, monkeypatch):
    asked, bind = [], opening.bind_sockets

    def on_loopback(port, address, family):
        asked.append(address)
        return bind(port, "127.0.0.1", family)

    monkeypatch.setattr(opening, "bind_sockets", on_loopback)
    monkeypatch.setattr(addresses, "lan_address", lambda: "192.0.2.7")
    private, public = host(hexnb.new("classic")), host(hexnb.new("classic"), lan=True)
    assert asked == ["127.0.0.1", "0.0.0.0"]
    assert private.link("red").startswith("http://127.0.0.1:")
    assert public.link("red").startswith("http://192.0.2.7:")


@pytest.mark.parametrize(
    ("lan", "url", "host", "origin", "admitted"),
    [
        (False, None, "127.0.0.1:80", None, True),
        (False, None, "localhost:80", "http://localhost:80", True),
        (False, None, "127.0.0.1:80", "http://127.0.0.1:81", False),
        (False, None, "127.0.0.1:80", "null", False),
        (False, None, "127.0.0.1:80", "://", False),
        (False, None, "192.0.2.7:80", None, False),
        (False, None, "", None, False),
        (True, None, "192.0.2.7:80", "http://192.0.2.7:80", True),
        (True, None, "rebound.example:80", "http://rebound.example:80", False),
        (False, "https://example.org/games", "example.org", "https://example.org", True),
        (False, "https://example.org/games", "127.0.0.1:80", "https://example.org", True),
        (False, "https://example.org/games", "example.org", "https://other.example", False),
    ],
)
def test_hosts_and_origins(lan, url, host, origin, admitted):
    assert addresses.Address("", lan, url).admits(host, origin) == admitted


def test_every_door_checks_the_host_and_the_origin(room):
    link = room.link("ziegler")
    for headers in ({"Host": "rebound.example"}, {"Origin": "http://other.example"}):
        assert fetch(link, **headers).status == 403
        assert fetch(room.class_link, {"name": "Eve"}, **headers).status == 403
        assert fetch(f"{link}/seat", body="{}", **headers).status == 403
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            Page(link, **{name.lower(): value for name, value in headers.items()})
    assert not room.games[0].names


def test_it_serves_its_two_assets_and_no_file(room):
    base = room.address.base
    assert [fetch(f"{base}/guest.{ending}").status for ending in ("js", "css")] == [200, 200]
    for path in (
        "",
        "page.html",
        "board.js",
        "../pyproject.toml",
        "%2e%2e/room.json",
        "guest.js/x",
    ):
        reply = fetch(f"{base}/{path}")
        assert reply.status == 404 and "This link does not work" in reply.text
    assert "script-src 'self'" in fetch(room.link(None)).headers["Content-Security-Policy"]


def test_links_are_long_and_a_revoked_one_puts_its_guest_out(room):
    old, page, seat = (
        room.link("ziegler"),
        Page(room.link("ziegler")),
        hexnb.join(room.link("ziegler")),
    )
    other = Page(room.link("technocrat"))
    assert len(old.rpartition("/")[2]) == 22
    new = room.revoke("ziegler")
    assert new == room.link("ziegler") != old and fetch(old).status == 404
    for visit in (page.catch_up, lambda: Page(old)):
        with pytest.raises((PutOut, ConnectionError)):
            visit()
    with pytest.raises(hexnb.HexnbError, match="link does not work"):
        seat.apply(hexnb.Action("end-phase"))
    assert Page(new).prompt.startswith("Your turn.") and other.prompt.startswith("Waiting")
    assert room.games[0].step == 0


def test_a_guest_is_offered_nothing_but_play(room):
    for side in ("ziegler", None):
        page = Page(room.link(side))
        forbidden = "Edit the position", "Force dice", "Download", "Upload", "Invite", "Win chances"
        for label in forbidden:
            with pytest.raises(StopIteration):
                page.key(label)
        page.choose("Replay")
        assert page.labels() == ["Back", "Play", "Forward", "Back to the game"]


def test_a_guest_cannot_act_for_another_or_stop_the_game(host):
    game = hexnb.new("hnakra-wars", "skirmish")
    room = host(game)
    red, blue = (hexnb.join(room.link(side)) for side in game.sides)
    for seat, action, message in [
        (blue, red.view.actions()[0], "gives no orders to Red"),
        (blue, hexnb.Action("concede", choice="red"), "only for blue"),
        (red, hexnb.Action("stop"), "Only the host"),
    ]:
        with pytest.raises(hexnb.IllegalAction, match=message):
            seat.apply(action)
    with pytest.raises(hexnb.HexnbError, match="for onlookers"):
        hexnb.join(room.link(None))
    own, onlooker = Page(room.link("red")), Page(room.link(None))
    onlooker.send(t="press", key=own.parts["head"]["buttons"][-1]["key"])
    game.players = {"blue": "novice"}
    with pytest.raises(hexnb.IllegalAction, match="to the computer"):
        blue.view, blue.apply(hexnb.Action("concede", choice="blue"))
    assert game.step == 0


@pytest.mark.parametrize(
    "message",
    [
        "[1]",
        "{",
        '{"t": "upload", "n": 9, "name": "a.json"}',
        '{"t": "paint", "n": 9, "hexes": ["0101"]}',
        '{"t": "click", "n": 9}',
        '{"t": "click", "n": 9, "hex": ["0101"]}',
        pytest.param(f'{{"t": "cite", "n": 9, "rule": "{"x" * 9000}"}}', id="too long"),
    ],
)
def test_what_no_page_would_say_ends_that_connection_alone(room, message):
    page, other = Page(room.link("ziegler")), Page(room.link("technocrat"))
    page.socket.send(message)
    with pytest.raises((PutOut, ConnectionError)):
        page.catch_up()
    assert other.prompt.startswith("Waiting") and room.games[0].step == 0


def test_a_programs_bad_request_is_refused_with_its_cause(room):
    link = f"{room.link('ziegler')}/seat"
    for body, cause in [("{", "cut off"), ('{"do": "edit", "id": ""}', "request.do")]:
        reply = fetch(link, body=body)
        assert reply.status == 400 and cause in json.loads(reply.text)["error"]


def test_a_repeated_or_stale_message_acts_at_most_once(room):
    game, page = room.games[0], Page(room.link("ziegler"))
    main = next(b["key"] for b in page.buttons() if b.get("primary"))
    message = {"t": "press", "key": main, "revision": page.parts["revision"], "n": 50}
    page.send(**message)
    step, revision = game.step, page.parts["revision"]
    page.send(**message)
    page.send(**{**message, "revision": revision})
    page.send(**{**message, "n": 51})
    assert game.step == step > 0

    def ask(**request):
        return fetch(f"{room.link('ziegler')}/seat", body=json.dumps({"id": "a", **request}))

    seen = json.loads(ask(do="look").text)["revision"]
    request = {"do": "apply", "action": {"kind": "end-phase"}, "revision": seen, "n": 1}
    assert [ask(**request).status, ask(**request).status] == [200, 200]
    assert [ask(**{**request, "n": 2}).status, ask(**{**request, "id": "b"}).status] == [400, 400]
    assert [d.by for d in game.decisions()].count("cell") == 1


def test_the_oldest_page_at_a_seat_gives_way_and_onlookers_are_counted(room, monkeypatch):
    monkeypatch.setattr(guards, "MOST_AT_A_SEAT", 2)
    monkeypatch.setattr(guards, "MOST_ONLOOKERS", 1)
    oldest, *others = (Page(room.link("ziegler")) for _ in range(3))
    with pytest.raises((PutOut, ConnectionError)):
        oldest.catch_up()
    assert all(page.prompt for page in others)
    onlooker = Page(room.link(None))
    with pytest.raises((PutOut, ConnectionError)):
        Page(room.link(None))
    assert onlooker.prompt


def test_connections_past_the_limit_are_turned_away_until_one_ends(room, monkeypatch):
    monkeypatch.setattr(guards, "MOST_CONNECTIONS", 2)
    page = Page(room.link("ziegler"))
    with socket.create_connection(("127.0.0.1", urlsplit(room.class_link).port)):
        with pytest.raises(ConnectionError):
            fetch(room.class_link)
        assert page.prompt
    page.catch_up()
    assert fetch(room.class_link).status == 200


def test_a_flood_is_slowed_to_the_stated_rate(monkeypatch):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    monkeypatch.setattr(guards, "monotonic", lambda: 1000.0)
    monkeypatch.setattr(guards.asyncio, "sleep", sleep)
    allowance = guards.Allowance()
    for _ in range(60 + 40):
        with pytest.raises(StopIteration):
            allowance.spend(1).send(None)
    assert slept[-1] == pytest.approx(40 / 20) and len([s for s in slept if s > 1e-6]) == 40


def test_a_guest_who_reads_nothing_is_dropped_and_holds_nobody_up(host, monkeypatch):
    game = hexnb.new("classic")
    room = host(game)
    red, asleep = Page(room.link("red")), Page(room.link("blue"))
    (guest,) = (g for g in room.server._guests if g.seat.side == "blue")
    monkeypatch.setattr(guards, "MOST_UNREAD", 2_000_000)
    for _ in range(40):
        guest._send({"filler": "x" * 500_000}, ())
    red.follow_hint()
    until(lambda: red.company[1] == (None, "away"))
    assert game.step == 1
    asleep.socket.shutdown()


def test_bad_arguments(host):
    game, taken = hexnb.new("classic"), host(hexnb.new("classic"))
    seed = game.seed
    for call, message in [
        (lambda: host("classic"), "Give a game"),
        (lambda: host([]), "from 1 to 200 tables"),
        (lambda: host([game] * 2), "a game of its own"),
        (lambda: host([game, *taken.games]), "in another room"),
        (lambda: host(game, lan="no"), "True or False"),
        (lambda: host(game, port=70_000), "port must be"),
        (lambda: host(game, port=taken.settings.port), "cannot be used"),
        (lambda: host(game, url="example.org"), "url must be"),
        (
            lambda: host(
                hexnb.lessons.exercise("classic", hexnb.lessons.exercises("classic")[0]).game
            ),
            "An exercise",
        ),
        (lambda: taken.link("rde"), "Did you mean 'red'"),
        (lambda: taken.link("red", 1), "from 0 to 0"),
        (lambda: hexnb.join("red"), "starts with http"),
        (lambda: hexnb.join(taken.class_link), "give a name"),
        (lambda: hexnb.join(taken.link("red")).apply("move"), "Apply an action"),
        (lambda: hexnb.join(taken.link("red")).wait(-1), "timeout must be"),
    ]:
        with pytest.raises(hexnb.HexnbError, match=message):
            call()
    assert game.seed == seed
