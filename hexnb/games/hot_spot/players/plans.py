"""The master's ways to play a phase."""

from dataclasses import dataclass
from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.position import Position
from hexnb.games.hot_spot.players import massing
from hexnb.games.hot_spot.players.expert import advise, moving_bodies
from hexnb.games.hot_spot.players.expert.assessment import Assessment
from hexnb.games.hot_spot.players.ferrying import FerryPlanner
from hexnb.games.hot_spot.players.style import Style
from hexnb.games.hot_spot.rules.crustal_movement import CrustalMovement
from hexnb.games.hot_spot.rules.regular_movement import Movement
from hexnb.games.hot_spot.rules.state import State


@dataclass(frozen=True)
class Styled:
    """Masses its units and ferries them in some style. The expert decides the rest."""

    style: Style
    intent: massing.Intent = ()

    def __call__(self, position: Position[State], actions: list[Action], rng: Random) -> Action:
        state, side = position.state, str(position.to_act)
        frame = state.stack[-1]
        if isinstance(frame, Movement) and massing.can_plan(state):
            return massing.next_move(state, side, self.style, self.intent)
        if isinstance(frame, CrustalMovement):
            planner = FerryPlanner(Assessment(state, side), self.style.screen)
            return moving_bodies.next_move(planner, rng).action
        return advise(position, actions, rng).action


@dataclass(frozen=True)
class Scripted:
    """Gives those of some orders that can still be given, in turn, and then ends the phase."""

    orders: tuple[Action, ...]

    def __call__(self, position: Position[State], actions: list[Action], rng: Random) -> Action:
        return next((order for order in self.orders if order in actions), END_PHASE)
