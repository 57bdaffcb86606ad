"""Clicks for placing counters: set-up, the pads, the Guard and the Hopat Cong."""

from functools import partial
from random import Random

from hexnb.drawing.figures import plate
from hexnb.drawing.scene import Poly, Stamp
from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.dice import SeededDice
from hexnb.games.hack_and_sack.rules.components import GRID
from hexnb.games.hack_and_sack.rules.deployment import (
    Deployment,
    GuardMobilization,
    InitialPlacement,
    PadReinforcement,
)
from hexnb.games.hack_and_sack.rules.set_ups import usual_units
from hexnb.games.hack_and_sack.rules.state import State, Step
from hexnb.games.hack_and_sack.rules.units import FRIGATE, JERSEY, LAND
from hexnb.games.hack_and_sack.ui.counter_faces import face
from hexnb.games.hack_and_sack.ui.map_drawing import pad_slots, waiting_places
from hexnb.games.hack_and_sack.ui.panels import kind_card
from hexnb.presenter.common import GO, lit
from hexnb.presenter.controls import Chip, Controls, Offer, Row, Spot

_FOR_ME = {
    InitialPlacement: "Set up the rest for me",
    PadReinforcement: "Fill the pads",
    GuardMobilization: "Place them for me",
}


def deploying(state: State, frame: Deployment, controls: Controls) -> None:
    """Offer a tray of spare counters, and light up where the chosen one may go."""
    stock = {kind: n for kind, n in frame.stock(state).items() if frame.sites(state, kind)}
    placed = state.units.get(controls.selected[0]) if controls.selected else None
    shifting = (
        placed if isinstance(frame, InitialPlacement) and placed and placed.side == JERSEY else None
    )
    kind = next((k for k in (*controls.selected, *stock) if k in stock), None)
    tray = [
        Chip(
            face(state.setup, k),
            Offer(state.setup.counters[k].name, select=(k,)),
            k == kind and not placed,
            f"{n}",
        )
        for k, n in stock.items()
    ]
    if shifting:
        controls.hint = "Click a green hex to move this counter there."
        back = Offer("Take back", [Action("withdraw", shifting.id)], (shifting.kind,))
        controls.panel.insert(1, Row([back]))
        _light(state, controls, frame.sites(state, shifting.kind), Action("move", shifting.id), ())
    elif kind and not placed:
        controls.selected, controls.panel = (kind,), kind_card(state.setup, kind)
        where = "a pad" if isinstance(frame, PadReinforcement) else "a green hex"
        controls.hint = f"Pick a counter in the panel, then click {where}."
        _light(state, controls, frame.sites(state, kind), Action("deploy", kind), (kind,))
        if isinstance(frame, GuardMobilization):
            controls.spots = _guard_posts(state, frame, kind)
    controls.panel.insert(0, Row(tray))
    if stock and type(frame) in _FOR_ME:
        controls.buttons.append(Offer(_FOR_ME[type(frame)], partial(proposal, state), primary=True))
    if END_PHASE in frame.actions(state):
        controls.buttons.append(Offer("End phase", [END_PHASE], primary=not stock))


def _guard_posts(state: State, frame: GuardMobilization, kind: str) -> dict[str, Spot]:
    """A hex between two cities can take the Guard of either, so a click there asks which."""
    offers: dict[str, list[Offer]] = {}
    for action in (a for a in frame.placements(state) if a.unit == kind):
        label = f"For {state.setup.cities[str(action.target)]}"
        offers.setdefault(str(action.to), []).append(Offer(label, [action]))
    return {
        h: Spot(each, " or ".join(o.label for o in each), question="Which city's Guard is it?")
        for h, each in offers.items()
    }


def _light(
    state: State, controls: Controls, sites: list[str], order: Action, then: tuple[str, ...]
) -> None:
    def placing(h: str) -> Action:
        return Action(order.kind, order.unit, h)

    controls.attempt = placing
    controls.spots = {
        h: Spot([Offer("Place here", [placing(h)], then)], "Place here") for h in sites
    }
    controls.under += lit(GRID, (h for h in sites if h in state.setup.map), GO)
    is_frigate = state.setup.roles.get(str(order.unit)) == FRIGATE
    for pad in set(sites) & set(state.setup.pads):
        waiting = sum(state.role(unit) != FRIGATE for unit in state.on_pad(pad))
        place = waiting_places(state.setup, pad, waiting + 1)[-1]
        x, y = pad_slots(state.setup, pad)[0] if is_frigate else place
        controls.under.append(Stamp((Poly(plate(0.8, 0.8, 0.14, 1), GO + "80", GO, 0.06),), x, y))


def proposal(state: State) -> list[Action]:
    """Place all that can be placed, sensibly."""
    step, rng, actions = Step(state, SeededDice(0)), Random(state.turn), []
    scenario = state.setup.scenario
    entries = scenario.units or usual_units(scenario.base)
    usual = {(entry["kind"], entry["hex"]) for entry in entries}

    def worth(action: Action) -> float:
        counter, h = state.setup.counters[str(action.unit)], str(action.to)
        if h in state.setup.pads:
            # The best go first, dealt round the pads, with the docked Frigates served first.
            there = step.state.on_pad(h)
            docked = sum(state.role(unit) == FRIGATE for unit in there)
            strength = counter.attack + counter.defend + (9 if counter.type == LAND else 0)
            return strength + 9 * docked - len(there)
        # No city is left empty for the sake of a unit's usual place.
        garrison = 9 if h in state.setup.cities and counter.type == LAND else 0
        return garrison + (5 if (action.unit, h) in usual else 0)

    while isinstance(frame := step.state.stack[-1], Deployment) and (
        options := frame.placements(step.state)
    ):
        actions.append(max(options, key=lambda action: worth(action) + rng.random() / 2))
        frame.apply(step, actions[-1])
    return actions
