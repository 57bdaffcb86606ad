"""Crustal damage (14.0): secret rolls, stress, and breaking up."""

from collections.abc import Iterable

from hexnb.engine.words import counted
from hexnb.games.hot_spot.rules.components import PLATFORM, Setup
from hexnb.games.hot_spot.rules.losses import eliminate
from hexnb.games.hot_spot.rules.state import Body, State, Step, body_name, put_body


def is_hit(setup: Setup, die: int) -> bool:
    """14.2, 14.3: a low die is a point of damage."""
    return die <= setup.limit("damage")


def chance_of_damage(setup: Setup) -> float:
    """Give the chance that one die is a hit."""
    return min(setup.limit("damage"), 6) / 6


def roll_for_damage(step: Step, body_id: str, rolls: int, cause: str, rule: str) -> None:
    """14.2, 14.3, 14.7, HO-24: only the controller sees the dice and the total."""
    if body_id not in step.state.bodies:
        return
    state = step.state
    body, name = state.bodies[body_id], body_name(state, body_id)
    hits = sum(is_hit(state.setup, step.roll("damage")) for _ in range(rolls))
    total = (body.damage or 0) + hits
    put_body(step, body.damaged(total, body.rolls + rolls))
    outcome = f"takes {counted(hits, 'point')} of damage" if hits else "is unharmed"
    standing = f"{total} of {state.setup.counters[body.kind].rating}"
    step.log("damage", f"{cause}: {name} {outcome} ({standing}).", rule, body.side, path=[body.hex])
    step.conceal(body.side, f"{cause}: {counted(rolls, 'secret roll')} for {name}.")


def is_too_heavy(setup: Setup, counters: int) -> bool:
    """9.3: whether so many counters in a hex stress the body under them."""
    return counters > setup.limit("stress-above")


def overloaded(state: State, hexes: Iterable[str]) -> list[str]:
    """9.3, 9.4, HO-25: those of the hexes that hold too many counters of both sides together."""
    heavy = {h for h in hexes if is_too_heavy(state.setup, state.height(h))}
    return sorted(h for h in heavy if state.ground[h] in state.bodies)


def roll_for_stress(step: Step, hexes: Iterable[str]) -> list[str]:
    """14.2: one roll for each overloaded hex among these. Return those rolled for."""
    stressed = overloaded(step.state, hexes)
    for h in stressed:
        roll_for_damage(step, step.state.ground[h], 1, f"Stress in {h}", "14.2")
    return stressed


def platform_turns_left(state: State) -> int:
    """14.5: the turns after this one that the platforms will last."""
    return state.setup.limit("platform-turns") - state.turn


def why_break_up(state: State, body: Body) -> tuple[str, str] | None:
    """14.4-14.6: why a body will break up in this turn's Crustal Control phase, and the rule."""
    if not state.setup.sheet.issuperset(body.hexes):
        return "it is partly off the map", "14.4"
    if body.kind == PLATFORM and platform_turns_left(state) <= 0:
        return "its time is up", "14.5"
    if (body.damage or 0) >= state.setup.counters[body.kind].rating:
        return "it is too badly damaged", "14.6"
    return None


def sink(step: Step, body: Body, text: str, rule: str) -> None:
    """6.9, 14.6: a body leaves play with everything on it."""
    riders, name = step.state.riders(body.id), body_name(step.state, body.id)
    step.set(bodies={key: b for key, b in step.state.bodies.items() if key != body.id})
    step.log("break-up", f"{name} {text}.", rule, body.side, path=[body.hex])
    eliminate(step, riders, f"Lost with {name}", rule)


def break_up(step: Step) -> None:
    """14.6, HO-23: bodies break up in the Crustal Control phase, and at no other time."""
    for body in step.state.bodies.values():
        if fate := why_break_up(step.state, body):
            sink(step, body, f"breaks up: {fate[0]}", fate[1])
            step.barrier = step.barrier or "a break-up has been shown"
