"""The controls that a game offers, as plain descriptions. The board renders them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from hexnb.drawing.scene import Shape, Stamp
from hexnb.engine.actions import Action
from hexnb.engine.events import Event

Selection = tuple[str, ...]
Memory = dict[str, Any]
Role = Literal["main", "undo", "redo", "next", "hint", "cancel", "skip", "pause", "play", "upload"]


# Offers and spots are made by the hundred on each click, which a frozen class would slow.
@dataclass(slots=True)
class Offer:
    """What one click does: apply `actions` as one step, then `select`; or just tell an `aside`.

    Actions that are costly to work out may be given as a function.
    An aside gets the board's memory and never the game, so it cannot touch dice or state.
    """

    label: str
    actions: Sequence[Action] | Callable[[], Sequence[Action]] = ()
    select: Selection | None = None
    confirm: str = ""
    primary: bool = False
    aside: Callable[[Memory], str] | None = None
    # The board's own business, such as replaying or editing. No game's offer has one.
    callback: Callable[[], object] | None = None
    # A setting for the board to keep, such as how to turn the next piece placed.
    remember: Mapping[str, Any] = field(default_factory=dict)
    # For the board's own buttons: what it is to the keyboard and the layout, whatever it says.
    role: Role | None = None
    # Whether it stays good however far the game has moved on since it was drawn.
    timeless: bool = False
    # For one of several that stay pressed: whether it is the one.
    chosen: bool = False
    # Whether its actions are the expert's, and so count as a hint that was followed.
    advised: bool = False

    def orders(self) -> tuple[Action, ...]:
        """Give the actions to apply."""
        return tuple(self.actions() if callable(self.actions) else self.actions)


@dataclass(frozen=True)
class Note:
    """A paragraph. Its tone is "", "title", "faint", "warning" or "slip"."""

    text: str
    tone: str = ""


@dataclass(frozen=True)
class Table:
    """A chart, with a column lit and perhaps some rows out of play."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    lit: int | None = None
    dim: Sequence[int] = ()


@dataclass(frozen=True)
class Card:
    """A counter, large, with its name and a few lines."""

    face: Stamp
    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Chip:
    """A small counter to click, or to drag to the map. A drag selects only `unit`, if given."""

    face: Stamp
    offer: Offer
    chosen: bool = False
    caption: str = ""
    unit: str | None = None


@dataclass(frozen=True)
class Row:
    """Chips and buttons side by side."""

    items: Sequence[Chip | Offer]


@dataclass(frozen=True)
class Field:
    """A box to type in. `submit` gets the text once it has changed."""

    label: str
    text: str
    submit: Callable[[str], None]
    lines: int = 1


@dataclass(frozen=True)
class Link:
    """An address to copy, and a picture of it to scan."""

    title: str
    url: str
    code: str


class Chance(NamedTuple):
    """One result of a battle: what it means, the table's code for it, and whom it is good for."""

    words: str
    code: str
    chance: Fraction
    favors: Literal["attacker", "defender", "neither"] = "neither"


class Force(NamedTuple):
    """One side of a battle: its name, its counters, and a few words such as "Attack 5"."""

    name: str
    faces: Sequence[Stamp]
    strength: str = ""


@dataclass(frozen=True)
class Battle:
    """A battle's card. Once it is fought, `result` is the code of the chance that came up."""

    attacker: Force
    defender: Force
    working: str
    chances: Sequence[Chance]
    result: str | None = None


Block = Note | Battle | Table | Card | Row | Field | Link


@dataclass(slots=True)
class Spot:
    """A hex that can be clicked. With several offers the board asks which; a drag takes the first.

    Under the pointer it shows its tip, its path, a ghost of `covers`, and `preview` in the panel.
    """

    offers: Sequence[Offer]
    tip: str = ""
    path: Sequence[str] = ()
    covers: Sequence[str] = ()
    preview: Sequence[Block] = ()
    question: str = "Which do you mean?"


@dataclass(frozen=True)
class Viewer:
    """Who is at the board. `acting` says that the open question is theirs to answer."""

    side: str | None
    acting: bool
    selected: Selection
    overlays: tuple[str, ...]
    recent: Sequence[Event]
    memory: Mapping[str, Any]
    may_hint: bool = False


@dataclass
class Controls:
    """All that the board offers and highlights for one position and selection."""

    selected: Selection = ()
    hint: str = ""
    buttons: list[Offer] = field(default_factory=list)
    # Rarer buttons, for the last tab.
    more: list[Offer] = field(default_factory=list)
    spots: dict[str, Spot] = field(default_factory=dict)
    panel: list[Block] = field(default_factory=list)
    # The overlays, which seldom change; then highlights beneath the counters, and above them.
    backdrop: list[Shape] = field(default_factory=list)
    under: list[Shape] = field(default_factory=list)
    over: list[Shape] = field(default_factory=list)
    # Whom the board selects as the question opens. Unlike `selected`, it can be put down.
    first: Selection = ()
    # Whom "Next unit" visits, and whom it selects with each.
    waiting: Sequence[str] = ()
    party: Callable[[str], Selection] = lambda name: (name,)
    next_label: str = "Next unit"
    # What a click on a hex that is no spot was meant to do, so that the rules can say why not.
    attempt: Callable[[str], Action | None] = lambda h: None
    # How to offer an attempt that the rules allow after all: one too pointless to light up.
    unlit: Offer | None = None
    # Whether a click on this piece selects it, instead of being such an attempt.
    picks: Callable[[str], bool] = lambda piece: True
    # A passing look: "", "shrink", "glow", "burn" or "burn twice".
    effect: str = ""
