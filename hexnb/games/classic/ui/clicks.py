"""What can be clicked. It is derived from what the rules list, so any design has it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import dist

from hexnb.drawing.figures import arrow, tag
from hexnb.drawing.scene import Stamp
from hexnb.engine.actions import END_PHASE, Action, one_or_many, several
from hexnb.engine.hexes import Point
from hexnb.engine.words import percent
from hexnb.games.classic.rules import combat, movement, rolls
from hexnb.games.classic.rules.aftermath import STAY, Question
from hexnb.games.classic.rules.combat_phase import duties, left_out, targets
from hexnb.games.classic.rules.state import State, Unit
from hexnb.games.classic.ui import cards
from hexnb.presenter.common import FIGHT, GO, JUST_END_PHASE, RISK, lit, regrouped
from hexnb.presenter.controls import Chip, Controls, Note, Offer, Row, Spot, Viewer

_AIM = "aim"


@dataclass(frozen=True)
class Clicks:
    """Fills in the controls for one position and selection."""

    state: State
    viewer: Viewer
    controls: Controls
    face: Callable[[Unit], Stamp]

    @property
    def chosen(self) -> list[Unit]:
        """The selected units."""
        return self.state.living(self.controls.selected)

    def chips(self, units: Sequence[Unit]) -> Row:
        """Show units to add to the selection or drop from it."""
        names, selected = [unit.id for unit in units], self.controls.selected
        return Row(
            [
                Chip(
                    self.face(unit),
                    Offer(self.state.name(unit), select=regrouped(names, selected, unit.id)),
                    unit.id in selected,
                    unit=unit.id,
                )
                for unit in units
            ]
        )

    def moving(self, actions: list[Action]) -> None:
        """Offer the moves that all the selected units share."""
        state, controls, units = self.state, self.controls, self.chosen
        controls.waiting = idle = list(dict.fromkeys(str(a.unit) for a in actions if a.unit))
        controls.buttons.append(JUST_END_PHASE)
        controls.hint = "Click a unit and then a hex, or drag it there."
        if not units or units[0].side != state.phasing:
            return
        # In a stack, those that have moved stay behind.
        units = [unit for unit in units if unit.id in idle] or units
        who, front = one_or_many(tuple(unit.id for unit in units)), state.fronts[state.phasing]
        routes, risky = movement.routes(state, units[0]), []
        for h, chance in movement.reach(state, units).items():
            move = Offer("Move here", [Action("move", who, h)], ())
            if any(friend.id in idle for friend in state.at.get(h, ())):
                # A click there selects those who have yet to move. A drag joins them.
                controls.more.append(replace(move, label=f"Join the stack in {h}"))
                continue
            _, cost, path = routes[h]
            notes = [f"{cost:g} MP"]
            if h in front.zone:
                notes.append("enemy zone")
            if not front.feeds(h):
                notes.append("no supply")
            if chance != 1:
                notes.append(f"{percent(chance)} to arrive")
            if chance != 1 or not front.feeds(h):
                risky.append(h)
            controls.spots[h] = Spot([move], ", ".join(notes), (units[0].hex, *path))
        grid, safe = state.map.grid, [h for h in controls.spots if h not in risky]
        controls.under += lit(grid, safe, GO) + lit(grid, risky, RISK)
        for h in movement.exits(state, units[0]):
            if all(h in movement.exits(state, unit) for unit in units):
                leave = Offer(f"Leave the map at {h}", [Action("exit", who, h)], ())
                controls.panel.insert(1, Row([leave]))
                if spot := controls.spots.get(h):
                    spot.offers = [*spot.offers, leave]
        controls.attempt = partial(Action, "move", who)
        controls.unlit = Offer("Move here", select=())
        controls.picks = lambda name: state.units[name].side == state.phasing
        if refusal := movement.why_immobile(state, units[0]):
            controls.hint = refusal[0]
        else:
            why = "is risky: point at it" if state.house_at("enter") else "is out of supply"
            controls.hint = (
                f"Click a lit hex. An orange one {why}." if risky else "Click a lit hex."
            )
            controls.hint += " To join a friend, drag there." if controls.more else ""

    def _aiming(self, label: str, units: Sequence[Unit], hexes: Sequence[str]) -> Offer:
        aim = self.state.turn, self.state.phase, tuple(hexes)
        return Offer(label, select=tuple(unit.id for unit in units), remember={_AIM: aim})

    def _column(self, units: Sequence[Unit], hexes: Sequence[str]) -> str:
        defenders = combat.defenders_in(self.state, units, hexes)
        return rolls.likeliest_column(self.state, combat.assess(self.state, units, defenders))

    def attacking(self, actions: list[Action]) -> None:
        """A click on an enemy takes aim, and another rolls. Meanwhile units can join or drop."""
        state, controls = self.state, self.controls
        open_to, owed = targets(state), duties(state)
        able = {unit.id: unit for units in open_to.values() for unit in units}
        units = [unit for unit in self.chosen if unit.id in able]
        turn, phase, hexes = self.viewer.memory.get(_AIM) or (0, "", ())
        reached = [h for h, near in open_to.items() if units and all(u in near for u in units)]
        if (turn, phase) != (state.turn, state.phase) or not set(hexes) <= set(reached):
            hexes = ()
        for h in (h for h in open_to if h not in hexes):
            # Picking attackers first keeps them. Otherwise all who can are brought in.
            party = units if h in reached and not hexes else open_to[h]
            offers = [self._aiming(f"Attack {h}", party, [h])]
            if hexes and h in reached and state.at[h][0].side == state.at[hexes[0]][0].side:
                offers.append(
                    self._aiming("Attack it in the same battle", units, sorted([*hexes, h]))
                )
            tip = f"Take aim: {self._column(party, [h])}"
            controls.spots[h] = Spot(
                offers, tip, preview=cards.preview(state, self.face, party, [h])
            )
        controls.under += lit(state.map.grid, open_to, FIGHT)
        controls.waiting = list(able)
        controls.hint = "Click an enemy in a red hex to see the odds." if open_to else ""
        for name in owed:
            x, y = state.map.grid.center(state.units[name].hex)
            controls.over.append(tag(x + 0.42, y + 0.42, "!", FIGHT, size=0.24))
        if hexes:
            self._aimed(
                units, hexes, [u for u in able.values() if all(u in open_to[h] for h in hexes)]
            )
        elif owed:
            first = next(a for a in actions if not owed.keys().isdisjoint(several(a.unit)))
            party = state.living(several(first.unit))
            aim = self._aiming("Next battle", party, several(first.target))
            aim.primary = True
            controls.buttons.append(aim)
        if not owed:
            controls.buttons.append(Offer("End phase", [END_PHASE], primary=not hexes))
        if own := tuple(unit.id for unit in self.chosen if unit.side == state.phasing):
            enemies = state.fronts[state.phasing].enemies
            controls.attempt = lambda h: Action("attack", own, target=h) if h in enemies else None
            controls.picks = lambda name: state.units[name].side == state.phasing

    def _aimed(self, units: list[Unit], hexes: tuple[str, ...], able: list[Unit]) -> None:
        state, controls, center = self.state, self.controls, self.state.map.grid.center
        names = tuple(unit.id for unit in units)
        controls.selected = names
        column = self._column(units, hexes)
        odds = cards.preview(state, self.face, units, hexes)
        controls.panel = [*odds, *([self.chips(able)] if len(able) > 1 else [])]
        for start in combat.hexes_of(units):
            for h in hexes:
                controls.over += _pointer(center(start), center(h))
        x, y = center(hexes[0])
        controls.over.append(tag(x, y - 0.15, column, FIGHT))
        for h in set(combat.hexes_of(able)) - set(combat.hexes_of(units)):
            party = [unit for unit in able if unit in units or unit.hex == h]
            controls.spots[h] = Spot([self._aiming("Join in", party, hexes)], "Join the attack")
        cancel = Offer("Cancel", select=(), remember={_AIM: None})
        if why := left_out(state, duties(state), names, hexes):
            controls.hint = why
            controls.buttons.append(cancel)
            return
        attack = [Action("attack", one_or_many(names), target=one_or_many(hexes))]
        roll = Offer(f"Attack at {column}", attack, (), primary=True, remember={_AIM: None})
        controls.spots |= {h: Spot([roll], f"Roll at {column}") for h in hexes}
        controls.buttons += [roll, cancel]
        controls.hint = "Click the enemy again to roll."
        if len(able) > 1:
            controls.hint += " Click your units to change who attacks."

    def answering(self, frame: Question, actions: list[Action]) -> None:
        """Offer a result's choices: a hex for each that has one, and a button for each other."""
        state, controls = self.state, self.controls
        movers = list(dict.fromkeys(str(action.unit) for action in actions if action.to))
        mover = next((name for name in (*controls.selected, *movers) if name in movers), None)
        for action in actions:
            verb = action.kind.capitalize()
            if action == STAY:
                controls.buttons.append(Offer(verb, [action], (), primary=True))
            elif not action.to:
                unit = state.unit(action.unit)
                offer = Offer(f"{verb}: {state.name(unit)}", [action], ())
                others = controls.spots[unit.hex].offers if unit.hex in controls.spots else []
                controls.spots[unit.hex] = Spot([*others, offer], "Take the loss here")
                controls.hint = "Click the unit."
            elif action.unit == mover:
                controls.spots[action.to] = Spot([Offer(verb, [action], ())], f"{verb} here")
        controls.under += lit(state.map.grid, controls.spots, GO if mover else RISK)
        controls.selected, controls.panel = (mover,) if mover else (), []
        if mover:
            controls.hint = f"Click a green hex for {state.name(state.units[mover])}."
            controls.attempt = partial(Action, frame.name, mover)
        if len(movers) > 1:
            controls.waiting = movers
            chips = (
                Chip(self.face(u), Offer(state.name(u), select=(u.id,)), u.id == mover)
                for u in state.living(movers)
            )
            controls.panel = [Note("Choose who goes."), Row(list(chips))]
        elif not mover:
            offers = [(state.unit(a.unit), a) for a in actions if a.unit]
            controls.panel = [
                Row([Chip(self.face(u), Offer(state.name(u), [a], ())) for u, a in offers])
            ]


def _pointer(start: Point, end: Point) -> list[Stamp]:
    """Point from one counter to another, and leave the values of both in sight."""
    share = 0.33 / dist(start, end)
    tail = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
    return [arrow([tail, end], "#ffffff", 0.1, 0.31), arrow([tail, end], FIGHT, 0.062, 0.36)]
