"""Invite: handing a game's other sides to people on other machines, from its board."""

from collections.abc import Callable
from functools import partial

from hexnb.board.driver import driver_of
from hexnb.board.session import BoardSession, Question
from hexnb.presenter.controls import Block, Link, Note, Offer, Row
from hexnb.room.addresses import code_of
from hexnb.room.opening import open_room, resume_invitation
from hexnb.room.room import Room, room_of
from hexnb.session import autosave
from hexnb.session.rights import Right
from hexnb.session.seat import Seat

_STOP = "The links will stop working. The game stays here. Stop hosting?"


class Invitation:
    """While its game is hosted from here, a board sits as a guest does, and so cannot peek."""

    def __init__(
        self, home: Seat, session: Callable[[], BoardSession], sit: Callable[[Seat], None]
    ) -> None:
        self._home, self._session, self._sit = home, session, sit
        self._room: Room | None = None
        session().invitation = self._blocks
        if not session().viewer and (room := resume_invitation(home.table)):
            self._join(room)

    def ask(self, own: str | None = None) -> None:
        """Ask where the guests are, since a room that listens to the network should be meant."""
        offers = (
            Offer("On this network", callback=partial(self._host, True, own), primary=True),
            Offer("At this computer", callback=partial(self._host, False, own)),
        )
        self._session().question = Question("Where will the others play?", offers)

    def _host(self, lan: bool, own: str | None) -> None:
        table, session = self._home.table, self._session()
        sides = session.state.setup.sides
        people = [side for side in sides if side not in table.players]
        own = own or (session.side if session.side in people else (people or sides)[0])
        room = open_room([table], lan=lan, fresh=True, own_side=own)
        # Against the computer, it is the computer's sides that are handed over.
        table.seat_players(table.players if people[1:] else {})
        self._join(room)

    def _join(self, room: Room) -> None:
        self._room = room
        self._sit(room.tables[0].seat(room.own_side))
        self._session().rematch = self._rematch

    def leave(self) -> None:
        """Stop serving once the host's last board has closed. Showing the game again resumes it."""
        room, self._room = self._room, None
        if room and not self._session().driver.boards:
            room.end(for_good=False)

    def _rematch(self) -> None:
        table = self._home.table
        again = table.rematch(table.players)
        for board in driver_of(table).boards:
            board.start_over(again)
        self._home.replace(again)

    def _stop(self) -> None:
        if self._room:
            self._room.end(wait=False)
        self._room = None
        autosave.keep_now(self._home.table)
        self._sit(self._home)

    def _blocks(self, in_full: bool) -> list[Block]:
        table, room = self._home.table, self._room
        if room is None:
            state = table.timeline.now.state
            may = self._home.may(Right.EDIT) and not (table.exercise or room_of(table))
            is_open = may and state.setup.sides[1:] and not state.result
            return [Row([Offer("Invite", callback=self.ask)])] if in_full and is_open else []
        if not room.is_open:
            return [Row([Offer("Go on at this board", callback=self._stop, primary=True)])]
        labels, company = table.definition.presenter.side_labels, self._session().table.company
        guests = [side for side in company if side != room.own_side and side not in table.players]
        links = {
            f"Send this to whoever plays {labels[side]}": room.link(side)
            for side in guests
            if in_full or company[side] == "empty"
        }
        blocks: list[Block] = [Link(title, url, code_of(url)) for title, url in links.items()]
        if blocks and not room.settings.lan:
            blocks.append(Note("This link works only at this computer.", "warning"))
        if not in_full:
            return blocks
        watch, stop = room.link(None), Offer("Stop hosting", callback=self._stop, confirm=_STOP)
        problem = [Note(room.problem, "warning")] if room.problem else []
        return [*problem, *blocks, Link("For onlookers", watch, code_of(watch)), Row([stop])]
