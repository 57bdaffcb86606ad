"""Programs written against the first release keep working.

The fixture is frozen: it lists what docs/api.md promised then. Each name is "read", "assign" or a
callable's parameters, where `=...` stands for any default.
"""

import json
from inspect import Parameter, isroutine, signature
from pathlib import Path

import pytest
from traitlets import TraitError

import hexnb
from hexnb import cli
from hexnb.analysis import command

PROMISED = json.loads((Path(__file__).parent / "fixtures" / "api-0.1.0.json").read_text())
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def public_objects():
    """Get one of each, as a program would, since the names of most of their classes are private."""
    game = hexnb.new("hack-and-sack", "sandbox", seed=1)
    samurai, bikers = game.place("samurai", "0606"), game.place("bikers", "0706")
    game.jump(phase="krylon-combat")
    fought = game.fork()
    fought.attack(samurai, bikers, dice=[6])
    fought.concede("jersey")
    event = next(event for event in fought.log if event.dice)
    exercise = hexnb.lessons.Exercise(game, "Wait.", lambda g: True)
    players = dict.fromkeys(game.sides, "random")
    return {
        "hexnb": hexnb,
        "lessons": hexnb.lessons,
        "launcher": hexnb.play(),
        "scenario": hexnb.scenarios()[0],
        "game": game,
        "view": game.view("krylon"),
        "action": game.action("end-phase"),
        "unit": samurai,
        "body": hexnb.new("hot-spot", "sandbox", seed=1).place("one-hex-crustal", "1309"),
        "counter": game.counters["samurai"],
        "map": game.map,
        "result": fought.result,
        "event": event,
        "die": event.dice[0],
        "line": game.lines[0],
        "odds": game.odds(samurai, bikers),
        "hint": game.hint(),
        "outcomes": game.outcomes(lambda g: None),
        "results": hexnb.simulate(game, 1, players, jobs=1, turns=1, progress=False),
        "board": game.board(),
        "exercise": exercise,
        "verdict": exercise.check(),
        "sheet": hexnb.sheet(game),
        "refusal": hexnb.IllegalAction("No."),
    }


def parameters(text):
    return signature(eval(f"lambda {text[1:-1]}: None")).parameters


def faults(old, new):
    """Say why a call that fitted the old parameters might not fit the new ones."""
    for place, was in enumerate(old.values()):
        now = new.get(was.name)
        if was.kind in VARIADIC:
            if not any(p.kind == was.kind for p in new.values()):
                yield f"{was} is gone"
        elif now is None:
            yield f"{was.name} is gone"
        elif now.kind not in (was.kind, Parameter.POSITIONAL_OR_KEYWORD):
            yield f"{was.name} is now {now.kind.description}"
        elif was.kind != Parameter.KEYWORD_ONLY and list(new).index(was.name) != place:
            yield f"{was.name} has moved"
        elif was.default is not Parameter.empty and now.default is Parameter.empty:
            yield f"{was.name} has lost its default"
    for now in new.values():
        if now.name not in old and now.kind not in VARIADIC and now.default is Parameter.empty:
            yield f"{now.name} is new and required"


def broken(owner, name, promise):
    if not hasattr(owner, name):
        yield "it is gone"
    elif promise == "assign":
        try:
            setattr(owner, name, getattr(owner, name))
        except (AttributeError, TraitError):
            yield "it cannot be assigned"
    elif promise == "read":
        if isroutine(getattr(owner, name)):
            yield "it is now a method"
    elif not callable(getattr(owner, name)):
        yield "it cannot be called"
    else:
        yield from faults(parameters(promise), signature(getattr(owner, name)).parameters)


def test_every_promised_name_is_there_and_takes_the_same_calls():
    objects = public_objects()
    found = [
        f"{owner}.{name}: {fault}"
        for owner, names in PROMISED["names"].items()
        for name, promise in names.items()
        for fault in broken(objects[owner], name, promise)
    ]
    objects["board"].close()
    assert found == []


def test_the_command_keeps_its_own_flags(monkeypatch):
    monkeypatch.setattr(cli, "keep_up", lambda folder: pytest.fail("It went to JupyterLab."))
    for flag in PROMISED["flags"]["hexnb"]:
        assert cli.main([flag]) == 0


def test_simulate_keeps_its_flags_and_requires_none():
    parse = command._parser().parse_args
    for flag, value in PROMISED["flags"]["hexnb simulate"].items():
        assert parse(["hot-spot", flag, value]) != parse(["hot-spot"]), flag


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("(a, b=..., c=..., *, k=..., j=..., **more)", []),
        ("(a=..., b=..., k=..., **rest)", []),
        ("(a, *, k=..., **rest)", ["b is gone"]),
        ("(z, b=..., *, k=..., **rest)", ["a is gone", "z is new and required"]),
        ("(a, c=..., b=..., *, k=..., **rest)", ["b has moved"]),
        ("(a, *, b=..., k=..., **rest)", ["b is now keyword-only"]),
        ("(a, /, b=..., *, k=..., **rest)", ["a is now positional-only"]),
        ("(a, b, *, k=..., **rest)", ["b has lost its default"]),
        ("(a, b=..., *, k=...)", ["**rest is gone"]),
    ],
)
def test_only_an_addition_counts_as_compatible(new, expected):
    assert list(faults(parameters("(a, b=..., *, k=..., **rest)"), parameters(new))) == expected
