"""A printable sheet of rules and tables, made from what the board itself shows."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from html import escape
from importlib.resources import files
from itertools import islice
from textwrap import shorten
from typing import Any, get_args

from hexnb.classroom.changes import changed_options, overridden_values
from hexnb.classroom.print_and_play import pages
from hexnb.drawing.scene import Picture, Rect, Stamp
from hexnb.drawing.svg import to_svg
from hexnb.engine.components import OVERRIDDEN
from hexnb.engine.errors import HexnbError
from hexnb.engine.rules import Rules
from hexnb.engine.state import Setup
from hexnb.presenter.base import Presenter
from hexnb.presenter.common import house_notes
from hexnb.presenter.controls import Block, Note, Table
from hexnb.presenter.summary import OURS, kinds_in_play
from hexnb.session import storage
from hexnb.session.game import Game, table_of
from hexnb.session.starting import new

# The sign beside a counter's value, by its mark. A printed value has none.
_SIGNS = {
    "reconstructed": ("*", "reconstructed, since the printed value is lost"),
    "derived": ("†", "derived from what is printed"),
    "reported": ("‡", "reported secondhand"),
    "original": ("§", "our own addition"),
    OVERRIDDEN: ("!", "overridden for this game"),
}
_LONGEST_CHANGE = 90


@dataclass(frozen=True)
class Handout:
    """A sheet of rules and tables. It shows in a notebook, and saves as a page to print."""

    title: str
    _name: str = field(repr=False)
    _body: str = field(repr=False)

    @property
    def html(self) -> str:
        """The sheet as a whole web page that needs no other file."""
        return (
            f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
            f"<title>{escape(self.title)}</title>"
            "<style>@page { margin: 12mm } body { margin: 0 }</style></head>"
            f"<body>{self._body}</body></html>\n"
        )

    def save(self, path: storage.FileName) -> None:
        """Write the page, to be opened and printed in a browser."""
        file = storage.as_path(path)
        if file.suffix.lower() not in (".html", ".htm"):
            raise HexnbError(f"{file.name!r} must end in .html. For a PDF, print that to a file.")
        storage.write(file, self.html.encode())

    def _repr_html_(self) -> str:
        # Printing the notebook would print its cells too, and Binder keeps no files.
        page = b64encode(self.html.encode()).decode()
        return (
            f'<p><a download="{self._name}-sheet.html" href="data:text/html;base64,{page}">'
            f"Download this sheet</a>, open it and print it.</p>{self._body}"
        )


def sheet(
    game: Game | str, scenario: str | None = None, *, print_and_play: bool = False
) -> Handout:
    """Make the sheet for a game's name and scenario, or for a game with its options and overrides.

    With `print_and_play`, a design's counters and map follow, at their real size.
    """
    if isinstance(game, Game) and scenario is not None:
        raise HexnbError(
            "A game has its scenario already. Give a scenario only with a game's name."
        )
    table = table_of(game if isinstance(game, Game) else new(game, scenario, seed=0))
    definition, setup = table.definition, table.timeline.now.state.setup
    rules, presenter = definition.rules, definition.presenter
    if print_and_play and not definition.design:
        raise HexnbError(
            f"{rules.title} is a published game. Only a design can be printed to play."
        )
    title = definition.title(setup)
    played, states = setup.scenario, (moment.state for moment in table.timeline.now.story())
    kinds = set(setup.counters) if definition.design else kinds_in_play(rules.package, states)
    charts = [block for block in presenter.tables(setup) if block != Note(played.about)]
    turns = f"It ends after turn {played.turn_limit}." if played.turn_limit else ""
    opening = [
        Note(played.title, "title"),
        Note(f"{played.about} {turns if played.victory else ''}"),
        Note(f"Each turn: {' → '.join(presenter.track(setup, rules.phases).values())}."),
        *_changes(rules, setup),
        *house_notes(setup),
    ]
    credit = Note(f"{rules.credit} The rules in brief, in our own words.", "faint")
    style = (files(__package__) / "handout.css").read_text(encoding="utf-8")
    body = (
        f'<style>{style}</style><div class="hexnb-sheet"><h1>{escape(title)}</h1>'
        f"{_note(credit)}{_columns([*opening, *definition.summary(setup, kinds)])}"
        f"{_columns(charts)}{_counters(presenter, setup, kinds, is_design=bool(definition.design))}"
        f"{pages(presenter, table.timeline.now.state) if print_and_play else ''}</div>"
    )
    name = (
        rules.name
        if played.base in (None, rules.default_scenario)
        else f"{rules.name}-{played.base}"
    )
    return Handout(title, name, body.encode(errors="replace").decode())


def _changes(rules: Rules[Any], setup: Setup) -> list[Block]:
    """List what the summary, which is fixed text, cannot know."""
    changes = [*changed_options(rules, setup), *overridden_values(setup)]
    if not changes:
        return []
    return [
        Note("Changed for this game", "title"),
        Note("These take the place of anything else that this sheet says.", "warning"),
        Note("; ".join(shorten(change, _LONGEST_CHANGE) for change in changes)),
    ]


def _columns(blocks: Iterable[Block]) -> str:
    """Lay blocks out in sections, each from one title to the next."""
    sections = [""]
    for block in blocks:
        match block:
            case Note(tone="title"):
                sections.append(f"<h2>{escape(block.text)}</h2>")
            case Note() if block.text.startswith(OURS) and sections[-1].endswith("</p>"):
                # In the paragraph that it adds to, since lines of its own would need a third page.
                sections[-1] = f"{sections[-1].removesuffix('</p>')} {_words(block)}</p>"
            case Note():
                sections[-1] += _note(block)
            case Table(head, rows):
                sections[-1] += _table(head, (map(escape, row) for row in rows))
            case _:
                raise TypeError(f"A sheet has no layout for {block!r}.")
    inside = "".join(f"<section>{section}</section>" for section in sections if section)
    return f'<div class="columns">{inside}</div>'


def _note(note: Note) -> str:
    return f'<p class="{note.tone}">{_words(note)}</p>'


def _words(note: Note) -> str:
    return f"<i>{escape(note.text)}</i>" if note.text.startswith(OURS) else escape(note.text)


def _table(head: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    """Lay out a table whose rows are HTML already."""
    top = "".join(f"<th>{escape(heading)}</th>" for heading in head)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"


def _counters(presenter: Presenter[Any], setup: Setup, kinds: set[str], *, is_design: bool) -> str:
    """Lay out these kinds of counter, with each number that any of them has."""
    counters = {kind: counter for kind, counter in setup.counters.items() if kind in kinds}
    # Nothing in a design was ever printed, so only a change to it has a sign.
    known = {OVERRIDDEN: _SIGNS[OVERRIDDEN]} if is_design else _SIGNS
    faces = {sample.kind: sample.face for sample in reversed(presenter.palette(setup))}
    keys = [
        f.name
        for first in islice(counters.values(), 1)
        for f in fields(first)
        if int in (f.type, *get_args(f.type)[:1])
        and f.name != "count"
        and any(getattr(c, f.name) for c in counters.values())
    ]

    def row(kind: str, counter: Any) -> Iterator[str]:
        yield from (_picture(faces[kind]), escape(counter.name))
        for key in keys:
            value, mark = getattr(counter, key), counter.marks.get(key)
            sign = known[mark][0] if mark in known else ""
            yield f"{value}{sign}" if value or mark == OVERRIDDEN else ""
        yield escape(counter.about)

    head = ["", "Counter", *(key.replace("_", " ").capitalize() for key in keys), "Notes"]
    used = {c.marks[key] for c in counters.values() for key in keys if key in c.marks}
    signs = "".join(f" {sign} {means}." for mark, (sign, means) in known.items() if mark in used)
    source = "designed" if is_design else "printed"
    legend = f"A number with no sign is as {source}.{signs} A blank is zero, or does not apply."
    return (
        f'<div class="counters"><h2>Counter values</h2>{_note(Note(legend, "faint"))}'
        f"{_table(head, (row(kind, counter) for kind, counter in counters.items()))}</div>"
    )


def _picture(face: Stamp) -> str:
    return to_svg(Picture(Rect(-0.55, -0.55, 0.55, 0.55), "#00000000", face.shapes), 100)
