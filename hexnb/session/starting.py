"""Starting a game, and the list of what can be started."""

import secrets
from collections.abc import Mapping
from html import escape
from typing import Any

from hexnb.engine.dice import SeededDice
from hexnb.engine.errors import HexnbError, one_of
from hexnb.engine.flow import Step
from hexnb.engine.history import Moment
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.files import position
from hexnb.files.checking import located
from hexnb.registry import NAMES, definition_of
from hexnb.session import editing
from hexnb.session.game import Game, Seats, checked_seed


class Scenarios(list[Scenario]):
    """A list of scenarios that shows as a table."""

    def _repr_html_(self) -> str:
        def row(tag: str, *cells: str) -> str:
            return "<tr>" + "".join(
                f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in cells
            )

        rows = (
            row("td", s.game, s.name, s.title, "yes" if s.playable else "no", s.about) for s in self
        )
        head = row("th", "game", "name", "title", "playable", "about")
        return f"<table>{head}{''.join(rows)}</table>"


def scenarios() -> Scenarios:
    """List every game's scenarios, each game's default first."""
    return Scenarios(s for game in NAMES for s in definition_of(game).rules.scenarios.values())


def new(
    game: str,
    scenario: str | None = None,
    seed: int | None = None,
    players: Seats | None = None,
    options: Mapping[str, OptionValue] | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Game:
    """Start a game. With no seed the dice are fresh; a side not in `players` is a person's."""
    rules = definition_of(game).rules
    name = rules.default_scenario if scenario is None else scenario
    started = begin(
        rules.scenarios[one_of("scenario", name, rules.scenarios)], seed, options, overrides
    )
    started.players = {} if players is None else players
    return started


def begin(
    scenario: Scenario,
    seed: int | None,
    options: Mapping[str, OptionValue] | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Game:
    """Set a scenario up, and run it to its first decision."""
    if not scenario.playable:
        raise HexnbError(f"{scenario.title} cannot be played. {scenario.about}")
    rules = definition_of(scenario.game).rules
    seed = secrets.randbelow(10**9) if seed is None else checked_seed(seed)
    options, overrides = {} if options is None else options, {} if overrides is None else overrides
    state = rules.empty(rules.setup_for(scenario, options, overrides))
    state = state.evolve(turn=scenario.turn, phase=scenario.phase or state.phase)
    for number, entry in enumerate(scenario.units, 1):
        fields = dict(entry)
        with located(f"unit {number}"):
            state, _ = editing.added(rules, state, fields.pop("kind"), fields.pop("hex"), fields)
    step = Step(state, SeededDice(seed))
    if not scenario.complete:
        rules.set_up(step)
    step.state = position.read(rules, step.state, scenario.position)
    if scenario.phase is None:
        rules.settle(step)
    return Game(rules, Moment(step.state, drawn=step.drawn, events=tuple(step.events)), seed)
