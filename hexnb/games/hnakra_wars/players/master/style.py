"""What the master takes hrossa and charges to be worth, and whom it therefore shoots."""

from dataclasses import dataclass
from random import Random

from hexnb.engine.actions import Action
from hexnb.engine.position import Position
from hexnb.games.hnakra_wars.players.arms import lives, promise
from hexnb.games.hnakra_wars.players.expert import advise
from hexnb.games.hnakra_wars.players.expert.shooting import best_shot
from hexnb.games.hnakra_wars.players.expert.worth import turns_left
from hexnb.games.hnakra_wars.rules.attack_segment import fine_for_a_hross
from hexnb.games.hnakra_wars.rules.components import NEUTRAL
from hexnb.games.hnakra_wars.rules.state import State, Unit


@dataclass(frozen=True)
class Style:
    """A set of prices, in points. As a policy it shoots by them, and moves as the expert does."""

    blade: float = 0.6
    """The share of turns in which a hross finds a use for a weapon of no range."""
    gun: float = 1.3
    """The same for a gun, which may also pick off a rival."""
    body: float = 0.07
    """What any hross is worth each turn, as bait."""
    near: float = 0.45
    far: float = 1.05
    """What a sure kill in a charge comes to, if its range is none and if it spans the lake."""
    thrift: float = 0.8
    """The share of a charge's worth that a shot must beat."""
    feud: float = 0.92
    """The share of a rival hross's worth that is gained by killing it."""
    spite: float = 0.3
    """What it gains by drawing a charge away from a rival."""
    fear: float = 0.6
    """How often it expects a rival to take a shot that would pay."""
    doubt: float = 2.4
    """By how many hexes its guess at a rival's move may be out."""
    homing: float = 0.02
    """What each hex from the middle costs on later turns."""

    def __call__(self, position: Position[State], actions: list[Action], rng: Random) -> Action:
        state, side = position.state, position.to_act or ""
        if state.phase != "attack":
            return advise(position, actions, rng).action
        stakes = {unit.id: self.gain_by_death(state, side, unit) for unit in state.lineup.units}
        return best_shot(state, side, rng, stakes, self.reserve).action

    def _charge(self, state: State, hross: Unit) -> float:
        own = promise(state.setup, hross.kind)
        return own.charge * (self.near + (self.far - self.near) * own.reach)

    def worth(self, state: State, hross: Unit) -> float:
        """Guess the points that a hross will earn after this turn."""
        own, turns = promise(state.setup, hross.kind), turns_left(state)
        each = self.body + self.blade * own.melee + self.gun * own.gun
        # It may well use a charge in this turn, whatever becomes of it.
        charges = min(hross.charges - 0.5, turns) if hross.charges else 0
        return each * lives(turns) + charges * self._charge(state, hross)

    def reserve(self, state: State, hross: Unit) -> float:
        """Price one of a hross's charges. It is worth less as the turns to use it in run out."""
        if not hross.charges:
            return 0
        scarce = min(1.0, turns_left(state) / (2 * hross.charges))
        return self.thrift * scarce * self._charge(state, hross)

    def gain_by_death(self, state: State, side: str, victim: Unit) -> float:
        """Weigh a death by one's own hand. A shared kill costs a rival the half that it gains."""
        if victim.side == NEUTRAL:
            return 1.0
        fine, worth = fine_for_a_hross(state.setup) or 0, self.worth(state, victim)
        if victim.side == side:
            return -fine - worth
        return self.feud * worth / (len(state.setup.sides) - 1) ** 2 - fine
