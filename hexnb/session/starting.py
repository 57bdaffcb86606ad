"""Starting a game by its name or from a file, and the list of what can be started."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from html import escape
from typing import Any

from hexnb.definition import Definition
from hexnb.engine.scenario import OptionValue, Scenario
from hexnb.files.overrides import read_overrides
from hexnb.files.saves import Saved, checked_names
from hexnb.kit.house_rules import HouseRule, checked
from hexnb.registry import definition_of, definitions
from hexnb.session import storage
from hexnb.session.game import Game, checked_seed
from hexnb.session.setting_up import set_up, with_turn_limit
from hexnb.session.table import Players, table_from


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
    return Scenarios(s for game in definitions().values() for s in game.rules.scenarios.values())


def new(
    game: str | Definition,
    scenario: str | None = None,
    seed: int | None = None,
    players: Players | None = None,
    options: Mapping[str, OptionValue] | None = None,
    overrides: Mapping[str, Any] | None = None,
    *,
    turn_limit: int | None = None,
    rules: Iterable[HouseRule] = (),
    hints: bool = True,
    names: Mapping[str, str] | None = None,
) -> Game:
    """Start a game. With no seed the dice are fresh; a side not in `players` is a person's."""
    definition = game if isinstance(game, Definition) else definition_of(game)
    name = definition.rules.default_scenario if scenario is None else scenario
    definition = definition.for_scenario(name)
    start = set_up(
        definition,
        replace(with_turn_limit(definition.rules.scenarios[name], turn_limit), hints=bool(hints)),
        None if seed is None else checked_seed(seed),
        {} if options is None else options,
        read_overrides(definition.rules, {} if overrides is None else overrides),
        checked(rules),
    )
    named = checked_names({} if names is None else names, start.now.state.setup.sides)
    return resume(start._replace(names=named), players)


def load(
    path: storage.FileName,
    seed: int | None = None,
    players: Players | None = None,
    *,
    options: Mapping[str, OptionValue] | None = None,
    rules: Iterable[HouseRule] = (),
) -> Game:
    """Open a save or a scenario file. `seed`, `players` and `options` replace its own."""
    seed = None if seed is None else checked_seed(seed)
    given = storage.Given(seed, {} if options is None else options, checked(rules))
    return resume(storage.read(path, given), players)


def resume(saved: Saved, players: Players | None = None) -> Game:
    """Put a game on a table of its own."""
    game = Game(table_from(saved, Game))
    if players is not None:
        game.players = players
    return game
