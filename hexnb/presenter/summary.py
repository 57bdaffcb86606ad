"""A game's rules in brief, cut down to those that a scenario needs.

`data/summary.toml` has a `[[rule]]` for each passage. Passages with one `title` are joined: first
their `text`, which is the rulebook's, and then what is `ours`. These keys leave a passage out:

    counters  unless one of these kinds is in play
    options   unless each has this value
    terms     unless each of these values of the components is as given
    terrain   unless the map has some
    limited   unless the scenario has a last turn, or has none, as given
    victory   unless the scenario can be won, or cannot, as given

Its `later` lists the kinds that can come into play after the start.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import reduce
from operator import getitem
from typing import Any

from hexnb.engine.components import read_data
from hexnb.engine.state import Setup, State
from hexnb.presenter.controls import Block, Note

OURS = "Our ruling:"


def _in_box(setup: Setup) -> set[str]:
    return {kind for kind, counter in setup.counters.items() if counter.count}


def _model(setup: Setup, kind: str) -> str:
    """Name the kind whose special rules a kind shares."""
    return getattr(setup.counters[kind], "like", None) or kind


def kinds_in_play(package: str, states: Iterable[State[Any]]) -> set[str]:
    """Find the kinds of counter that these positions of a game have, or that can still come."""
    first, *rest = states
    setup, later = first.setup, read_data(package, "summary.toml")["later"]
    seen = {p.kind for s in (first, *rest) for p in (*s.units.values(), *s.bodies.values())}
    if setup.house or setup.options.get("setup") == "free" or not setup.scenario.victory:
        return seen | _in_box(setup)
    return seen | {kind for kind in _in_box(setup) if _model(setup, kind) in later}


def summary(package: str, setup: Setup, kinds: Collection[str] | None) -> list[Block]:
    """Lay out the rules for these kinds of counter, or for all that are in the box."""
    models = {_model(setup, kind) for kind in (_in_box(setup) if kinds is None else kinds)}
    sections: dict[str, list[Mapping[str, Any]]] = {}
    for rule in read_data(package, "summary.toml")["rule"]:
        if _applies(rule, setup, models):
            sections.setdefault(rule["title"], []).append(rule)
    blocks: list[Block] = []
    for title, rules in sections.items():
        blocks.append(Note(title, "title"))
        for key, opening in (("text", ""), ("ours", f"{OURS} ")):
            if words := " ".join(rule[key] for rule in rules if key in rule):
                blocks.append(Note(opening + words.format(last_turn=setup.scenario.turn_limit)))
    return blocks


def _applies(rule: Mapping[str, Any], setup: Setup, models: set[str]) -> bool:
    facts = {"limited": bool(setup.scenario.turn_limit), "victory": setup.scenario.victory}
    return (
        ("counters" not in rule or not models.isdisjoint(rule["counters"]))
        and ("terrain" not in rule or bool(setup.map.hexes_of(rule["terrain"])))
        and all(rule.get(name, fact) == fact for name, fact in facts.items())
        and all(setup.options[name] == value for name, value in rule.get("options", {}).items())
        and all(
            reduce(getitem, path.split("."), setup.components.values) == wanted
            for path, wanted in rule.get("terms", {}).items()
        )
    )
