"""What tells how likely a side is to win."""

from hexnb.games.hack_and_sack.rules.state import State


def features(state: State, side: str) -> dict[str, float]:
    """Measure a side's prospects."""
    units = sum(unit.side == side for unit in state.units.values())
    return {"score": float(state.score[side]) / 10, "units": units / 10}
