"""From plain data to a game, and from a position back to plain data."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from typing import Any

from hexnb.definition import Definition, ReadCells
from hexnb.engine import spelling
from hexnb.engine.components import read_data
from hexnb.engine.errors import HexnbError
from hexnb.engine.plain import position_of
from hexnb.games.classic.players.expert import advise
from hexnb.games.classic.players.master import PLAYBOOK
from hexnb.games.classic.players.novice import novice
from hexnb.games.classic.rules.design import GAME, Box, Design, Placement
from hexnb.games.classic.rules.movement_phase import refreshed
from hexnb.games.classic.rules.sequence import PACKAGE, ClassicRules, check_roster
from hexnb.games.classic.rules.spreadsheets import inlined
from hexnb.games.classic.ui.presenter import ClassicPresenter
from hexnb.games.classic.ui.summary import summary
from hexnb.kit.schema import at, build, merged, terse
from hexnb.players.bots import OnPosition
from hexnb.presenter.controls import Block

EXAMPLES = ("crow-ridge", "pocket", "salt-road", "sandbox")
_KEYS = [f.name for f in fields(Design)]
_SETTINGS = ("title", "about", "author", "turn-limit", "sides", "base", "units")


class ClassicDesigner:
    """The `Designer` of classic games."""

    def define(self, design: Mapping[str, Any], name: str, read: ReadCells | None) -> Definition:
        """Check a design as it was typed, and make its game."""
        _check_places(design)
        typed = spelling.table("key", design, [*_KEYS, "base"])
        if read:
            typed = inlined(typed, read)
        if "base" in typed:
            with at("base"):
                titles = {key: self.example(key).rules.title for key in EXAMPLES}
                base = spelling.spelled("example", typed.pop("base"), EXAMPLES, titles)
                typed = merged({**_example_data(base), "title": "", "about": ""}, typed)
        record: Design = build(Design, {**typed, "game": GAME})
        rules = ClassicRules(record, name)
        check_roster(rules)
        players = OnPosition(novice), OnPosition(advise), PLAYBOOK
        presenter = ClassicPresenter(record.sides, record.colors)
        return Definition(rules, presenter, *players, designer=self, design=_data(record))

    def example(self, name: str) -> Definition:
        """Give a design that hexnb ships."""
        return _example(name)

    def describe(self, state: Any) -> dict[str, Any]:
        """Write a position as a design that starts there, with the values in force."""
        setup, position = state.setup, position_of(state)
        scenario, design = setup.scenario, setup.design
        units = [
            *(
                Placement(u.kind, u.hex, 0, u.losses, u.id, u.moved, u.fought)
                for u in state.units.values()
            ),
            *state.coming,
        ]
        rest = {key: position[key] for key in ("held", "beaten", "result") if position[key]}
        # A stack also says that the house rules have been told of this phase.
        if state.stack and (setup.house or state.stack[1:] or refreshed(state) is not state):
            rest["stack"] = position["stack"]
        return _data(
            replace(
                design,
                **{f.name: getattr(setup.box, f.name) for f in fields(Box)},
                title=scenario.title,
                about=scenario.about,
                turn_limit=scenario.turn_limit or design.turn_limit,
                endless=not scenario.victory,
                turn=state.turn,
                phase=state.phase,
                score={side: points for side, points in position["score"].items() if points},
                state=rest,
                house_rules=tuple(label.name for label in setup.house.labels)
                if setup.house
                else (),
                units=tuple(units),
            )
        )

    def summary(self, setup: Any) -> list[Block]:
        """Put the rules in force into words."""
        return summary(setup)


def _data(design: Design) -> dict[str, Any]:
    return {"format": design.format, "game": GAME, **terse(design)}


def _check_places(design: Mapping[str, Any]) -> None:
    """Catch a setting that was typed below a heading, where TOML gives it to that table."""
    for key, table in design.items():
        if spelling.folded(key) == "units" and isinstance(table, Mapping):
            raise HexnbError("Start each unit with the line [[units]], in double brackets.")
        for entry in table if isinstance(table, list) else [table]:
            for inner, value in entry.items() if isinstance(entry, Mapping) else ():
                is_setting = spelling.folded(inner) in (*_SETTINGS, "counters")
                if is_setting and not isinstance(value, Mapping):
                    raise HexnbError(f"Move {inner} to the top, above any line in brackets.")


def _example_data(name: str) -> dict[str, Any]:
    return read_data(PACKAGE, f"{name}.toml")


@cache
def _example(name: str) -> Definition:
    return ClassicDesigner().define(_example_data(name), name, None)
