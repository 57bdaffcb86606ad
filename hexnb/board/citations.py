"""Looks up the rules that the log and refusals cite, on the game's page of the docs."""

import re
from functools import cache

from hexnb.board.session import BoardSession
from hexnb.files.shipped import bundled
from hexnb.presenter.common import house_notes
from hexnb.presenter.controls import Block, Note

_RULE = re.compile(r"^\d+\. (.*(?:\n {3,}.*)*)", re.MULTILINE)
_CITED = re.compile(r"(.*) \(([^()]+)\)\.?")
_RULING = re.compile(r"^\| (\w+-\d+)[^|]*\| ([^|]*) \| (.*) \|$", re.MULTILINE)


@cache
def passages(game: str) -> dict[str, list[str]]:
    """Gather by citation the numbered rules that end with it, or else the rulings on it."""
    page = (bundled() / "docs" / f"{game}.md").read_text(encoding="utf-8")
    page = re.sub(r"\[([^]]*)\]\([^)]*\)|`|\*\*", lambda link: link[1] or "", page)
    found: dict[str, list[str]] = {}
    for rule in _RULE.findall(page.partition("\n## Rules\n")[2].partition("\n## ")[0]):
        if cited := _CITED.fullmatch(" ".join(rule.split())):
            for name in cited[2].split(", "):
                found.setdefault(name, []).append(cited[1])
    rulings: dict[str, list[str]] = {}
    for name, sections, text in _RULING.findall(page):
        found[name] = [f"Our ruling: {text}"]
        for section in sections.split(", "):
            rulings.setdefault(section, []).append(f"Our ruling {name}: {text}")
    return rulings | found


def look_up(game: str, name: str) -> list[str]:
    """Find a ruling, or a section with its parts, or failing that the section that it is in."""
    known, stem = passages(game), name.removesuffix(".0")
    texts = [t for key in known if key == stem or key.startswith(f"{stem}.") for t in known[key]]
    return [*dict.fromkeys(texts)] or known.get(name.rpartition(".")[0], [])


def explain(session: BoardSession, name: str) -> list[Block]:
    """Say what a cited rule is, in our words."""
    setup = session.state.setup
    if texts := look_up(session.rules.name, name):
        return [Note(text) for text in texts]
    if name == "scenario":
        return [Note(setup.scenario.title, "title"), Note(setup.scenario.about)]
    if name.lower().startswith("house rule"):
        return house_notes(setup)
    return session.table.definition.summary(setup)
