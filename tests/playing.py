"""Seeded ways to play any game, through its actions or through its board's messages."""

from importlib import import_module
from pathlib import Path
from random import Random

import hexnb
from hexnb.definition import Definition
from hexnb.registry import definition_of
from hexnb.session.game import table_of

PLAYABLE = [s for s in hexnb.scenarios() if s.playable and s.name != "sandbox"]
GAMES = list(dict.fromkeys(s.game for s in hexnb.scenarios()))
FOLDER = Path(__file__).parent / "fixtures" / "designs"
# Between them, these switch on every rule that classic's examples leave off.
DESIGNS = {p.stem: table_of(hexnb.load(p)).definition for p in sorted(FOLDER.glob("*.toml"))}
# `hexnb.new` takes each of these, be it a name or a definition.
SECRETIVE = [
    game
    for game in (*GAMES, *DESIGNS.values())
    if table_of(hexnb.new(game)).position().state.setup.has_secrets
]


def offering(option):
    """Name the games that have an option."""
    return [game for game in GAMES if option in hexnb.new(game).options]


def short(name):
    """Name a game's short scenario, or give None if its usual one is short."""
    return "skirmish" if "skirmish" in definition_of(name).rules.scenarios else None


def disguise_for(game):
    """Find the function that changes what one side of a game cannot see."""
    return import_module(f"tests.disguises.{hexnb.new(game).name.replace('-', '_')}").disguise


def variants():
    """Give each scenario, and each default scenario with the extremes of each option."""
    found = [(s.game, s.name, {}) for s in PLAYABLE]
    for game in GAMES:
        rules = definition_of(game).rules
        for option in rules.options:
            others = dict.fromkeys((option.choices[1], option.choices[-1]))
            found += [(game, rules.default_scenario, {option.name: v}) for v in others]
    return found + [(design, None, {}) for design in DESIGNS.values()]


def variant_id(value):
    if isinstance(value, Definition):
        return f"{value.rules.name}-{value.rules.default_scenario}"
    return ",".join(f"{k}={v}" for k, v in value.items()) if isinstance(value, dict) else value


def positions(game, seed, lively=False):
    """Play to the end, yielding the game before each decision.

    Uniform play seldom brings forces together, so `lively` lets the novice make most decisions.
    """
    rng, novice = Random(seed), definition_of(game.scenario.game).players["novice"]
    while not game.result:
        assert game.step < 50_000, "the game does not end"
        yield game
        actions = game.actions()
        if lively and rng.random() < 0.8:
            game.apply(novice(game.view(game.to_act), actions, rng))
        else:
            game.apply(rng.choice(actions))


def pick(launcher, *choices):
    """Press a launcher's buttons, each given as "Row:Label", or just as its label."""
    for choice in choices:
        title, _, label = choice.partition(":")
        form = launcher._menu.form
        row = next((r["items"] for r in form["rows"] if r["title"] == title), form["buttons"])
        launcher._receive({"key": next(b["key"] for b in row if b["label"] == (label or title))})


class Hands:
    """Sends a board the messages that its browser half would, and lets no fault pass."""

    def __init__(self, board):
        self.board = board

    @property
    def parts(self):
        """What the board's browser has been told."""
        return self.board._display.known

    def watch(self):
        """Open a view, and give the list to which each show that it is sent is added."""
        shows = []
        self.board.send = lambda message: "show" in message and shows.append(message["show"])
        self.send(t="hello")
        self.send(t="ready", scale=10)
        return shows

    def send(self, **message):
        self.board._receive({"revision": self.parts["revision"], "view": "test", **message})
        assert (self.parts["overlay"]["notice"] or {}).get("tone") != "fault", self.notice

    def click(self, *names):
        for name in names:
            pieces = self.parts["pieces"]
            piece = next((p for p in reversed(pieces) if name in (p["id"], p["hex"])), None)
            self.send(t="click", hex=piece["hex"] if piece else name, piece=piece and piece["id"])

    def buttons(self):
        """List the buttons and chips in sight. A dialog hides the others."""
        if dialog := self.parts["overlay"]["dialog"]:
            return dialog["buttons"]
        rows = [block for block in self.parts["panel"] if block["is"] == "row"]
        return [
            *self.parts["head"]["buttons"],
            *(item for row in rows for item in row["items"]),
        ]

    def labels(self):
        return [button["label"] for button in self.buttons()]

    def press(self, *labels):
        for label in labels:
            assert label in self.labels()
            self.send(t="press", key=next(b["key"] for b in self.buttons() if b["label"] == label))

    def key(self, label):
        """Find a button anywhere on the board, the tabs and an exercise's strip included."""
        blocks = (
            block for page in self.parts["tabs"].values() for block in page if block["is"] == "row"
        )
        others = (
            *self.parts["lesson"].get("buttons", ()),
            *self.parts["past"],
            *(self.parts["result"] or {}).get("buttons", ()),
            *(b for row in blocks for b in row["items"]),
        )
        return next(b["key"] for b in (*self.buttons(), *others) if b["label"] == label)

    def choose(self, label):
        self.send(t="press", key=self.key(label))

    @property
    def notice(self):
        return (self.parts["overlay"]["notice"] or {}).get("text", "")

    def fumble(self, rng):
        """Click something, as someone might who has not read the rules."""
        roll = rng.random()
        buttons = [b for b in self.buttons() if b["label"] not in ("Undo", "Redo") or roll > 0.97]
        main = [b for b in buttons if b.get("primary")]
        if self.parts["overlay"]["dialog"] or (roll < 0.25 and buttons):
            self.send(t="press", key=rng.choice(main if main and roll < 0.12 else buttons)["key"])
        elif roll < 0.7 and self.parts["spots"]:
            self.click(rng.choice(sorted(self.parts["spots"])))
        elif roll < 0.8 and "Next unit" in self.labels():
            self.press("Next unit")
        elif roll < 0.94 and self.parts["pieces"]:
            self.click(rng.choice(self.parts["pieces"])["id"])
        elif self.parts["pieces"]:
            self.send(
                t="drop",
                piece=rng.choice(self.parts["pieces"])["id"],
                hex=rng.choice(self.parts["sheet"]["places"])["hex"],
            )
