"""The class link: seating students as they come, with the computer in any seat left over."""

from collections.abc import Iterator, Sequence

from hexnb.engine.errors import HexnbError
from hexnb.files.saves import checked_name
from hexnb.room.store import WATCHER, Chair
from hexnb.room.tables import HostedTable

STAND_IN = "novice"


def chairs_of(tables: Sequence[HostedTable]) -> Iterator[tuple[HostedTable, str, Chair]]:
    """Go through the players' seats, table by table."""
    return ((t, side, chair) for t in tables for side, chair in t.chairs.items() if side != WATCHER)


def seat_of(tables: Sequence[HostedTable], visitor: str) -> Chair | None:
    """Find the seat that a browser has been given."""
    return next((chair for *_, chair in chairs_of(tables) if visitor == chair.visitor != ""), None)


def seat(tables: Sequence[HostedTable], name: object, visitor: str) -> Chair:
    """Give someone the seat that the host has named for them, or else the first that is free."""
    if chair := seat_of(tables, visitor):
        return chair
    name = checked_name(name)
    namesakes = [
        (hosted, side, chair)
        for hosted, side, chair in chairs_of(tables)
        if hosted.table.names.get(side, "").casefold() == name.casefold()
    ]
    if any(chair.taken for *_, chair in namesakes):
        raise HexnbError(
            f"Someone called {name} has a seat already. If that is you, ask the host for your "
            "link. If not, add an initial."
        )
    free = (place for place in chairs_of(tables) if _is_free(*place))
    if not (found := next(iter(namesakes), None) or next(free, None)):
        raise HexnbError("Every seat is taken. Ask the host.")
    hosted, side, chair = found
    with hosted.table.lock:
        chair.visitor = visitor
        take(hosted, side)
        hosted.table.name_people({side: name, **hosted.table.names})
    return chair


def _is_free(hosted: HostedTable, side: str, chair: Chair) -> bool:
    table = hosted.table
    is_open = not (chair.taken or side in table.names or table.timeline.now.state.result)
    return is_open and (chair.stand_in or side not in table.players)


def take(hosted: HostedTable, side: str) -> None:
    """Note that someone has a seat, and relieve its stand-in."""
    chair = hosted.chairs[side]
    chair.taken = True
    if chair.stand_in:
        give_to_computer(hosted, side, False)


def give_to_computer(hosted: HostedTable, side: str, plays: bool) -> None:
    """Have the computer play a side, or stop playing it."""
    with hosted.table.lock:
        hosted.chairs[side].stand_in = False
        hosted.table.seat_players({**hosted.table.players, side: STAND_IN if plays else None})


def fill(tables: Sequence[HostedTable]) -> None:
    """Have the computer stand in at each empty seat of a table where someone is waiting."""
    for hosted, side, chair in chairs_of(tables):
        is_waited_for = any(other.taken for *_, other in chairs_of([hosted]))
        if is_waited_for and not chair.taken and side not in hosted.table.players:
            give_to_computer(hosted, side, True)
            chair.stand_in = True
