"""Setting an assignment by clicks: the editor's page for its goals, and playing its solution."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.board.session import BoardSession
from hexnb.engine.errors import HexnbError
from hexnb.engine.history import Moment
from hexnb.files import assignments
from hexnb.files.assignments import KINDS, Assignment, Goal, Step
from hexnb.lessons import goals
from hexnb.lessons.attempt import Attempt, Terms
from hexnb.lessons.judging import Judge
from hexnb.presenter.controls import Block, Field, Note, Offer, Row
from hexnb.session import storage
from hexnb.session.table import table_from

PAGE, PAGE_KEY, _DRAFT = "Assignment", "editor page", "assignment"
_KINDS = {
    **{"reach": "Reach a hex", "hold": "Hold a hex"},
    **{"destroy": "Destroy a unit", "keep": "Keep a unit", "win": "Win"},
}
_CHANCES = {
    "1": "Always",
    "5/6": "5/6",
    "2/3": "2/3",
    "1/2": "1/2",
    "1/3": "1/3",
    "0": "Luck counts",
}


@dataclass
class Draft:
    """An assignment in the making. It has a `judge` while its solution is being played."""

    terms: Assignment = field(default_factory=lambda: Assignment("", ()))
    picking: str = ""
    withheld: frozenset[str] = frozenset()
    judge: Judge | None = None
    said: tuple[str, str, Moment | None] = ("", "", None)

    def change(self, **changes: Any) -> None:
        """Change some of its terms."""
        self.terms = replace(self.terms, **changes)


def _draft(session: BoardSession) -> Draft:
    draft: Draft = session.memory.setdefault(_DRAFT, Draft())
    return draft


def reopen(session: BoardSession, terms: Assignment) -> None:
    """Go on editing an assignment whose position is on the table."""
    session.enter("edit")
    session.memory |= {_DRAFT: Draft(replace(terms, solution=())), PAGE_KEY: PAGE}


def flags(session: BoardSession) -> list[str]:
    """List the hexes that the goals so far name."""
    draft = session.memory.get(_DRAFT)
    return [h for h in goals.flags(draft.terms.goals) if h in session.state.map] if draft else []


# The editor's page


def pick(session: BoardSession, h: str, piece: str | None) -> bool:
    """Take a click as the hex or the unit of a new goal, if one is being asked for."""
    draft = session.memory.get(_DRAFT)
    if not (draft and draft.picking and session.memory.get(PAGE_KEY) == PAGE):
        return False
    units = [name for name in session.members(piece) if name in session.state.units]
    if KINDS[draft.picking] == "hex":
        _add(session, Goal(draft.picking, hex=h))
    elif not units:
        raise HexnbError(f"Click the unit to {draft.picking}.")
    else:
        # Each click on a stack takes its next unit.
        taken = {goal.unit for goal in draft.terms.goals}
        _add(session, Goal(draft.picking, unit=min(units, key=taken.__contains__)))
    return True


def _add(session: BoardSession, goal: Goal) -> None:
    draft, state = _draft(session), session.state
    goals.check_fits(goal, Terms.at(session.table, 1))
    if goal.kind == "win":
        goal = replace(goal, chance="0")
        limit = state.setup.scenario.turn_limit or state.turn
        last = min(limit, state.turn + assignments.MOST_TURNS - 1)
        draft.change(last_turn=max(last, draft.terms.last_turn or 0))
    elif goal.kind in goals.LASTING and not draft.terms.last_turn:
        draft.change(last_turn=state.turn)
    others = [old for old in draft.terms.goals if replace(old, chance=goal.chance) != goal]
    draft.change(goals=(*others, goal))
    draft.picking = ""


def page(session: BoardSession) -> list[Block]:
    """Show the goals, and the texts and switches that go with them."""
    draft, side = _draft(session), session.presenter.side_labels.get(session.to_act or "")
    terms = draft.terms
    if side is None:
        return [Note("The game is over, so there is nothing to set.")]

    def button(label: str, press: Callable[[], object], **looks: Any) -> Offer:
        return Offer(label, callback=press, timeless=True, **looks)

    def ask_for(kind: str) -> None:
        draft.picking = "" if draft.picking == kind else kind
        if not KINDS[kind]:
            draft.picking = ""
            _add(session, Goal(kind))

    def swap(goal: Goal, *new: Goal) -> None:
        draft.change(goals=tuple(g for old in terms.goals for g in (new if old is goal else [old])))

    def set_last_turn(text: str) -> None:
        if not re.fullmatch(r"\s*[0-9]{0,3}\s*", text):
            raise HexnbError(f"The last turn is a whole number, or blank, not {text[:20]!r}.")
        draft.change(last_turn=int(text) if text.strip() else None)

    def set_hints(text: str) -> None:
        draft.change(hints=tuple(filter(None, map(str.strip, text.split("\n")))))

    def switch(part: str) -> Offer:
        flip = partial(setattr, draft, "withheld", draft.withheld ^ {part})
        return button(f"Give the {part}", flip, chosen=part not in draft.withheld)

    adders = [button(v, partial(ask_for, k), chosen=k == draft.picking) for k, v in _KINDS.items()]
    wanted = f"Now click the {KINDS[draft.picking]} on the map." if draft.picking else ""
    blocks: list[Block] = [
        Field("Name of the assignment", terms.title, lambda text: draft.change(title=text)),
        Note(wanted or f"Students play {side}. Add a goal:", "warning" if wanted else ""),
        Row(adders),
    ]
    for goal in terms.goals:
        chances = [
            button(label, partial(swap, goal, replace(goal, chance=c)), chosen=c == goal.chance)
            for c, label in _CHANCES.items()
        ]
        words = goals.words(goal, session.state, terms.last_turn)
        blocks += [Note(words, "title"), Row([*chances, button("Remove", partial(swap, goal))])]
    return [
        *blocks,
        Field(
            "Last turn (blank: only their own phases)", str(terms.last_turn or ""), set_last_turn
        ),
        Field("Hints, one to a line", "\n".join(terms.hints), set_hints, 2),
        Field("The idea, for those who rely on luck", terms.idea, lambda t: draft.change(idea=t)),
        Row([switch("hints"), switch("solution")]),
    ]


def next_step(session: BoardSession) -> Offer | None:
    """Offer to play the solution, on the assignment's page."""
    if session.memory.get(PAGE_KEY) != PAGE:
        return None
    return Offer("Play the solution", callback=partial(_play, session), timeless=True, primary=True)


# The solution


def _text(session: BoardSession, judge: Judge | None, terms: Assignment) -> bytes:
    saved = judge.terms.start.saved() if judge else session.seat.saved()
    # Otherwise a cell could ask the expert.
    more = {"hints": False} if judge and "hints" in _draft(session).withheld else {}
    storage.check_storable(saved.definition)
    text = storage.to_toml(saved, **more, assignment=assignments.describe(terms))
    return text.encode(errors="replace")


def _play(session: BoardSession) -> None:
    """Put on the table the very position that students will get from the file."""
    draft = _draft(session)
    if not draft.terms.title.strip():
        raise HexnbError("Give the assignment a name first.")
    if not draft.terms.goals:
        raise HexnbError("Add a goal first.")
    if draft.judge is None:
        draft.change(seed=session.table.seed)
        file = storage.read_assignment(_text(session, None, draft.terms), "The assignment")
        assert file
        draft.judge = goals.judge_of(file.assignment, table_from(file.start, session.table.as_game))
    draft.picking = ""
    session.open(Attempt(draft.judge.terms))
    session.memory[_DRAFT] = draft


def _back(session: BoardSession) -> None:
    draft = _draft(session)
    assert draft.judge
    start, draft.judge = draft.judge.terms.start.copy(), None
    start.seat_players({})
    session.open(start)
    session.enter("edit")
    session.memory |= {_DRAFT: draft, PAGE_KEY: PAGE}


def _solution(session: BoardSession) -> tuple[Step, ...] | None:
    """Play the teacher's orders as Show solution will, and say what a student would be told."""
    draft, now = _draft(session), session.table.timeline.now
    assert draft.judge
    attempt, steps = Attempt(draft.judge.terms), []
    for order in draft.judge.terms.orders(now.story()):
        if not attempt.halted:
            if not order.actions or any(roll.forced for e in order.events for roll in e.dice):
                raise HexnbError("A solution cannot edit or force dice. Press Reset.")
            attempt.command(order.actions)
            steps.append(Step(order.actions))
    verdict = draft.judge.verdict(attempt.timeline.now)
    draft.said = "solved" if verdict else "unsolved", repr(verdict), now
    return tuple(steps) if verdict else None


def packed(session: BoardSession) -> tuple[str, bytes]:
    """Name and write the file. What is withheld is left out of it, since students can read it."""
    draft = _draft(session)
    if (solution := _solution(session)) is None:
        raise HexnbError("Solve it first, to be sure that it can be done.")
    terms = replace(draft.terms, solution=solution)
    data = _text(session, draft.judge, replace(terms, **dict.fromkeys(draft.withheld, ())))  # type: ignore[arg-type]
    name = ("-".join(re.findall(r"\w+", terms.title)) or "assignment") + ".toml"
    storage.read_assignment(data, name)
    return name, data


def strip(panels: Panels, download: Callable[[str], None]) -> Json:
    """Describe the strip above the board while the teacher plays the solution."""
    session = panels.session
    draft = session.memory.get(_DRAFT)
    if not (draft and draft.judge):
        return {}
    terms, (tone, text, about) = draft.judge.terms, draft.said
    if about is not session.table.timeline.now:
        tone, text = "hint", "Play it as a student should, and then press Check."
    presses: dict[str, Callable[[], object]] = {
        "Check": partial(_solution, session),
        "Reset": partial(_play, session),
        "Back to its goals": partial(_back, session),
        "Download the assignment": partial(download, _DRAFT),
    }
    main = "Download the assignment" if tone == "solved" else "Check"
    return {
        "goal": " ".join(goals.words(g, terms.state, terms.last_turn) for g in draft.terms.goals),
        "said": {"tone": tone, "text": text},
        "buttons": [
            panels.buttons.add(label, press, timeless=True, primary=label == main)
            for label, press in presses.items()
        ],
    }
