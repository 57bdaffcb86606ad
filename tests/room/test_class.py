"""The class link, the teacher's view, and Invite."""

import pytest

import hexnb
from hexnb.room import overview
from hexnb.room import room as rooms
from hexnb.session import autosave
from tests.inside import to_json
from tests.playing import Hands, pick
from tests.room.guests import Page, fetch, sit_down, until


def raids(count=2, **terms):
    return [hexnb.new("hot-spot", "skirmish", **terms) for _ in range(count)]


def token(link):
    return link.rpartition("/")[2]


def test_students_are_seated_in_pairs_and_come_back_to_their_seats(host):
    room = host(raids())
    seats = [room.link(side, table) for table in (0, 1) for side in room.games[0].sides]
    for name, seat in zip(("Ann", " Bo  B. ", "Cy", "Di"), seats, strict=True):
        reply, cookie = sit_down(room, name)
        assert token(reply.headers["Location"]) == token(seat)
    for again in ({}, {"form": {"name": "Di"}}):
        assert token(
            fetch(
                room.class_link.replace(room.settings.code, room.settings.code.upper()),
                Cookie=cookie,
                **again,
            ).headers["Location"]
        ) == token(seat)
    assert room.games[0].names == {"ziegler": "Ann", "technocrat": "Bo B."}
    assert "Every seat is taken" in sit_down(room, "Ed")[0].text


def test_a_name_is_text_and_cannot_take_anothers_seat(host):
    room, name = host(raids()), '<img src=x onerror="a()">'
    sit_down(room, name)
    for typed, cause in [
        (name.upper(), "has a seat already"),
        (" ", "1 to 40"),
        ("x" * 41, "1 to 40"),
    ]:
        reply, _ = sit_down(room, typed)
        assert reply.status == 200 and cause in reply.text and "<img" not in reply.text.lower()
    assert Page(room.link("technocrat")).company[0] == (name, "away")


def test_a_seat_that_the_host_has_named_waits_for_that_student(host):
    room = host(raids(1, names={"ziegler": "Bo"}))
    assert [hexnb.join(room.class_link, name).side for name in ("Ann", "bo")] == [
        "technocrat",
        "ziegler",
    ]


def test_the_computer_takes_an_odd_seat_until_someone_comes(host, monkeypatch):
    monkeypatch.setattr(rooms, "STAND_IN_AFTER", 0.05)
    room = host(raids())
    hexnb.join(room.class_link, "Ann")
    assert until(lambda: dict(room.games[0].players)) == {"technocrat": "novice"}
    assert not room.games[1].players
    assert hexnb.join(room.class_link, "Bo").side == "technocrat" and not room.games[0].players


class Teacher:
    """Reads what the teacher's view is sent, and presses its buttons."""

    def __init__(self, room):
        room._repr_mimebundle_()
        self.view, self.parts, self.sent = room._overview, {}, []
        self.view._grid.send = lambda news: (
            self.sent.append(news),
            self.parts.update(news["parts"]),
        )
        self.view._receive({"t": "hello"})

    def press(self, label, column=None):
        self.view._refresh()
        home, managed = self.parts["top"], self.parts["managed"]
        if column is not None:
            home = [*managed["columns"], managed][column]
        self.view._receive({"key": next(b["key"] for b in home["buttons"] if b["label"] == label)})

    def open(self, table):
        self.view._receive({"key": self.parts[f"card {table}"]["open"]["key"]})


def test_the_grid_follows_the_games_and_names_who_is_stuck_longest(host, monkeypatch):
    room = host(raids())
    teacher = Teacher(room)
    ann, _, cy = (hexnb.join(room.class_link, name) for name in ("Ann", "Bo", "Cy"))
    until(lambda: teacher.parts["top"]["seated"] == "3 of 4 seats taken")
    assert [(s["who"], s["is"]) for s in teacher.parts["card 1"]["seats"]] == [
        ("Cy", "here"),
        ("Empty", "empty"),
    ]
    for hosted in room.tables:
        hosted.mirror("ziegler").changed_at -= 100
    picture = teacher.parts["picture 0"]
    ann.apply(ann.view.actions()[0])
    until(lambda: "Cy at table 2, 1:4" in teacher.parts["top"]["stuck"])
    assert "Ann" not in teacher.parts["top"]["stuck"] and teacher.parts["card 1"]["stuck"]
    assert teacher.parts["picture 0"] != picture and teacher.parts["card 0"]["turn"] == "Turn 1/6"
    assert room.settings.code not in repr(
        [room._repr_mimebundle_(), teacher.view._grid.get_state()]
    )
    assert overview._clock(61) == "1:01" and cy.wait(0)


def test_the_teachers_buttons(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    room = host(raids())
    (game, _), teacher = room.games, Teacher(room)
    hexnb.join(room.class_link, "Ann/=1")
    teacher.press("Pause all")
    teacher.press("Computer takes the odd seats")
    assert room.paused and dict(game.players) == {"technocrat": "novice"}
    teacher.open(0)
    old = room.link("ziegler")
    teacher.press("New link", 0)
    assert room.link("ziegler") == old
    teacher.press("Yes, end the old link", 0)
    assert teacher.parts["managed"]["columns"][0]["link"]["url"] == room.link("ziegler") != old
    teacher.press("Give to the computer", 0)
    teacher.press("Hand it back", 1)
    teacher.press("Resume all")
    until(lambda: game.to_act == "technocrat")
    room.paused = True
    for column, label, viewer in [(0, "Ziegler", "ziegler"), (-1, "the umpire", "umpire")]:
        teacher.press(f"Watch as {label}", column)
        assert teacher.view.children[1].viewer == viewer
        assert Hands(teacher.view.children[1]).parts["head"]["buttons"] == []
        teacher.press("Back to all tables")
    for _ in range(2):
        teacher.press("Save all")
    (path,) = tmp_path.glob("games-*/table-01-Ann-1-*.json")
    assert hexnb.load(path).review(progress=False).to_frame().index[-1] == game.step
    teacher.press("Free the seat", 0)
    teacher.press("Yes, put them out", 0)
    assert hexnb.join(room.class_link, "Bo").side == "ziegler" and not game.players
    teacher.press("Close the room")
    assert room.is_open
    teacher.press("Yes, end every link")
    assert not room.is_open and until(lambda: teacher.parts["top"]["link"] is None)


def links(hands, where):
    blocks = hands.parts["panel"] if where == "panel" else hands.parts["tabs"][where]
    return [block["url"] for block in blocks if block["is"] == "link"]


def test_invite_hands_the_computers_side_to_a_friend_and_the_host_cannot_peek():
    game = hexnb.new("hnakra-wars", "skirmish", players={"red": "novice"})
    hands = Hands(game.board())
    hands.choose("Invite")
    hands.press("At this computer")
    try:
        (link,) = links(hands, "panel")
        friend = Page(link)
        assert not game.players and friend.company == [("you", "here"), (None, "here")]
        assert links(hands, "panel") == [] and links(hands, "More")[0] == link
        with pytest.raises(StopIteration):
            hands.key("Edit the position")
        hands.press("Hint", "Follow hint")
        assert hands.parts["head"]["prompt"].startswith("Your turn. Blue") and game.step == 0
        friend.press("Commit orders")
        if friend.parts["overlay"]["dialog"]:
            friend.press(friend.labels()[0])
        until(lambda: game.step == 2)
        assert Hands(game.board()).parts["head"]["prompt"].startswith("Your turn. Blue")
    finally:
        hands.choose("Stop hosting")
        hands.press("Yes, stop hosting")
    assert hands.key("Edit the position") and hands.key("Invite")
    assert hexnb.load(autosave.recent()[0].path).position == game.position


def test_the_launcher_can_seat_a_friend():
    launcher = hexnb.play()
    pick(launcher, "Hot Spot:Set up a game", "Ziegler:Invite by link", "Technocrat:Person", "Start")
    hands = Hands(launcher._board)
    hands.press("At this computer")
    try:
        assert hexnb.join(*links(hands, "panel")).side == "ziegler"
    finally:
        launcher._board._invitation._room.close()


def test_an_invitation_lasts_while_its_board_does_and_has_a_rematch():
    game = hexnb.new("classic")
    hands = Hands(game.board())
    hands.choose("Invite")
    hands.press("At this computer")
    (link,) = links(hands, "panel")
    hands.board.close()
    with pytest.raises(ConnectionError):
        fetch(link)
    hands, friend = Hands(game.board()), hexnb.join(link)
    try:
        friend.apply(hexnb.Action("concede", choice="blue"))
        assert until(lambda: hands.parts["result"]) and hands.key("Review")
        hands.choose("Rematch")
        assert friend.view.result is None and until(lambda: hands.parts["overlay"]["acting"])
    finally:
        hands.board.close()


def test_another_game_on_a_hosted_table(host, tmp_path):
    game = hexnb.new("hnakra-wars", "skirmish")
    room = host(game)
    _, blue = (hexnb.join(room.class_link, name) for name in ("Ann", "Bo"))
    assert hexnb.join(room.class_link, "Bo").link == blue.link == room.link("blue")
    game.apply(game.actions()[0])
    blue.apply(blue.view.action("end-phase"))
    hands = Hands(game.board("umpire"))

    def upload(other):
        message = {"t": "upload", "name": "game.json", "revision": hands.parts["revision"]}
        hands.board._receive(message, [to_json(other).encode()])
        hands.press("Yes, open it")

    upload(hexnb.new("hot-spot"))
    assert "links are for other sides" in hands.notice and game.name == "hnakra-wars"
    upload(hexnb.new("hnakra-wars"))
    game.end_phase()
    assert blue.wait(0) and game.to_act == "blue"
    room.close()
    scenarios = [hexnb.load(path).scenario.name for path in room.save(tmp_path)]
    assert scenarios == ["skirmish", "great-hunt"]
