"""What the master holds dear when it moves. Worth is counted in strength points."""

from dataclasses import dataclass, replace

from hexnb.games.hot_spot.rules.components import TECHNOCRAT, ZIEGLER
from hexnb.games.hot_spot.rules.state import State


@dataclass(frozen=True)
class Style:
    """The weights that differ between the sides, or between a side's plans."""

    caution: float
    """How much of the enemy's best reply is feared."""
    doubt: float
    """How strong his unseen counters are feared to be, against what is likely."""
    elsewhere: float
    """What a point of his attack would earn him in another hex."""
    exposure: float
    """The share of his attackers that he must expect to lose after they have won a hex."""
    greed: float
    """What a point of the enemy's is worth, against one of its own."""
    squad: float
    """What each squad that could be split off adds to a stack, since it can fill a hex."""
    lag: float
    """What each step from Central costs such a squad, since it walks so slowly."""
    middle: float
    """The share that a stack gains in the middle of Central, from where it reaches every hex."""
    abducted: float
    """The share that it loses on a body that the enemy could carry off."""
    foothold: float
    """The loss from having nobody on Central after the enemy's reply."""
    screen: float = 0.7
    """How keen Ziegler is to lie across the platforms' path, against the expert."""


_STYLES = {
    ZIEGLER: Style(
        caution=0.85,
        doubt=1.0,
        elsewhere=0.08,
        exposure=0.4,
        greed=1.35,
        squad=0.1,
        lag=0.0,
        middle=0.04,
        abducted=0.22,
        foothold=55,
    ),
    TECHNOCRAT: Style(
        caution=0.9,
        doubt=1.45,
        elsewhere=0.04,
        exposure=0.0,
        greed=1.2,
        squad=0.8,
        lag=0.5,
        middle=0.08,
        abducted=0.15,
        foothold=4,
    ),
}
_AGAINST_THE_CLOCK = replace(_STYLES[TECHNOCRAT], caution=0.6, doubt=1.1, greed=1.6, squad=0.2)


def usual_style(state: State, side: str) -> Style:
    """HO-62: with a last turn, the Technocrat cannot wait in full stacks for a lucky roll."""
    hurried = side == TECHNOCRAT and state.setup.scenario.turn_limit
    return _AGAINST_THE_CLOCK if hurried else _STYLES[side]
