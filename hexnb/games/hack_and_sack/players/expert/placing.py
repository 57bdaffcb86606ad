"""Placing counters: the set-up, the pads, the Guard and the Hopat Cong."""

from itertools import combinations
from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.games.hack_and_sack.players.expert.battle_planner import BattlePlanner
from hexnb.games.hack_and_sack.players.expert.doctrine import Doctrine
from hexnb.games.hack_and_sack.players.expert.hex_values import HexValues
from hexnb.games.hack_and_sack.players.expert.lookups import lookups_for
from hexnb.games.hack_and_sack.rules.deployment import spare
from hexnb.games.hack_and_sack.rules.state import State, new_unit
from hexnb.games.hack_and_sack.rules.units import (
    CENTURION,
    COW,
    FRIGATE,
    JERSEY,
    LAND,
    SPACE,
    WATER,
)
from hexnb.players.arithmetic import add_up
from hexnb.players.bots import Hint


def set_up(state: State, offers: list[Action], rng: Random) -> Hint:
    """Put the best defenders in the cities nearest the pads, and the rest in support."""
    setup, lookups = state.setup, lookups_for(state.setup)
    counters = setup.counters
    kind = max(
        (str(offer.unit) for offer in offers),
        key=lambda k: (
            counters[k].type == LAND,
            counters[k].like != COW,
            counters[k].defend,
            counters[k].attack,
        ),
    )
    exposure = {
        city: 10 / (4 + min((lookups.distance[pad][city] for pad in setup.pads), default=0))
        for city in setup.cities
    }

    def worth(offer: Action) -> float:
        h, counter = str(offer.to), counters[kind]
        if counter.type == WATER:
            return add_up(e for c, e in exposure.items() if lookups.distance[c][h] <= counter.range)
        if h in setup.cities:
            return 9 + exposure[h]
        if counter.type == SPACE or counter.like == COW:
            return -min((abs(lookups.distance[c][h] - 2) for c in setup.cities), default=0)
        beside = (exposure[c] / (1 + len(state.beside(c))) for c in lookups.cities_beside[h])
        return add_up(beside) + (0.5 if h in lookups.roads else 0)

    offer = max((o for o in offers if o.unit == kind), key=lambda o: worth(o) + rng.random() / 20)
    if offer.to in setup.cities:
        return Hint(offer, f"A garrison keeps the Krylons out of {state.place(str(offer.to))}.")
    return Hint(offer, f"From here {counters[kind].name} can help the cities nearby.")


def reinforce(state: State, offers: list[Action], rng: Random, doctrine: Doctrine) -> Hint:
    """Send the best spare units to the pads that the Frigates will reach first."""
    counters, distance = state.setup.counters, lookups_for(state.setup).distance
    frigates = [unit for unit in state.units.values() if state.role(unit) == FRIGATE]
    targets = [c for c in state.setup.cities if c not in state.at or state.at[c].side == JERSEY]

    def delay(pad: str) -> float:
        trips = (distance[pad][ship.hex] + (6 if state.cargo(ship) else 0) for ship in frigates)
        return min(trips, default=0) + min((distance[pad][c] for c in targets), default=0)

    delays = {pad: delay(pad) for pad in state.setup.pads}
    waiting = {pad: [unit.kind for unit in state.on_pad(pad)] for pad in state.setup.pads}

    def worth(offer: Action) -> float:
        kind, pad = str(offer.unit), str(offer.to)
        counter = counters[kind]
        if counter.like == FRIGATE:
            return 99 + len(waiting[pad])
        talent = doctrine.leaders if counter.like == CENTURION else 0
        handicap = doctrine.boats if counter.type == WATER else 0
        strength = counter.attack + 0.5 * counter.defend + talent
        strength -= handicap + waiting[pad].count(kind) * 0.7
        return strength - 0.3 * delays[pad] - 0.5 * len(waiting[pad]) + rng.random() / 4

    offer = max(offers, key=worth)
    name, pad = counters[str(offer.unit)].name, state.place(str(offer.to))
    if counters[str(offer.unit)].like == FRIGATE:
        return Hint(offer, "Without Star Frigates, no reinforcement can reach the map.")
    return Hint(offer, f"From {pad}, a Star Frigate can soon carry {name} into the fight.")


def _strongest(state: State, offers: list[Action]) -> str:
    """Choose among a shipped kind and the new ones like it."""
    counters = state.setup.counters
    kinds = dict.fromkeys([str(offer.unit) for offer in offers])
    return max(kinds, key=lambda kind: (counters[kind].attack, counters[kind].defend))


def mobilize(state: State, offers: list[Action], doctrine: Doctrine) -> Hint:
    """Raise each Guard where it is most use, for it moves and fights this turn."""
    planner, city = BattlePlanner(state, JERSEY, doctrine), offers[0].target
    kind = _strongest(state, offers)
    hex_values = HexValues(planner, new_unit(state, kind, str(city)))
    posts = (o for o in offers if (o.unit, o.target) == (kind, city))
    offer = max(posts, key=lambda o: hex_values.worth(str(o.to)))
    return Hint(offer, f"The Guard of {state.place(str(city))} is best placed here to defend it.")


def ambush(state: State, offers: list[Action], doctrine: Doctrine) -> Hint:
    """Put the Hopat Cong where they add most to an attack, alone or as a pair."""
    kind = _strongest(state, offers)
    planner, unit = BattlePlanner(state, JERSEY, doctrine), new_unit(state, kind, "")
    sites, most = {str(offer.to) for offer in offers}, min(2, spare(state, kind))
    gains: dict[str, float] = {}
    for foe in planner.assessment.foes:
        allies = planner.battles.get(foe.hex, [])
        spots = [
            h
            for h in planner.lookups.neighbors[foe.hex]
            if h in sites and foe.hex in planner.assessment.targets[kind, h][0]
        ]
        before = planner.gain(allies, foe.hex)
        for pair in (*combinations(spots, 1), *combinations(spots, most)):
            planner.at.update(dict.fromkeys(pair, unit))
            gain = (planner.gain([*allies, *pair], foe.hex) - before) / len(pair)
            gains[pair[0]] = max(gains.get(pair[0], 0), gain)
            for h in pair:
                del planner.at[h]
    spot = max(gains, key=gains.__getitem__, default=None)
    if spot is None or gains[spot] <= 0:
        return Hint(END_PHASE, "No ambush is worth the risk.")
    reason = "The Hopat Cong add most to this turn's attacks from here, and then they vanish."
    return Hint(Action("deploy", kind, spot), reason)
