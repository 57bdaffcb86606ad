"""The codes of the combat table."""

import re
from functools import lru_cache
from typing import NamedTuple

from hexnb.engine.errors import HexnbError
from hexnb.engine.words import counted, listed


class Harm(NamedTuple):
    """What a result does to one side of a battle."""

    eliminated: bool = False
    steps: int = 0
    retreat: int = 0


class Effect(NamedTuple):
    """What a result does. In an exchange, the attacker pays for the defender."""

    attacker: Harm = Harm()
    defender: Harm = Harm()
    exchange: bool = False


@lru_cache(maxsize=1024)
def effect_of(code: str) -> Effect:
    """Read a code in capitals, like "DR", "DR2" or "AL+DL2"."""
    if code == "NE":
        return Effect()
    if code == "EX":
        return Effect(defender=Harm(eliminated=True), exchange=True)
    harms: dict[str, dict[str, int]] = {"A": {}, "D": {}}
    for part in code.split("+"):
        if not re.fullmatch("[AD](E|[LR][1-4]?)", part) or part[1] in harms[part[0]]:
            raise HexnbError(
                f"{code[:20]!r} is not a result. Use NE, EX, AE, DE, AR, DR, AL or DL. "
                "R and L may take a number up to 4, and + joins results, as in DL+DR2."
            )
        harms[part[0]][part[1]] = int(part[2:] or 1)
    attacker, defender = (Harm("E" in h, h.get("L", 0), h.get("R", 0)) for h in harms.values())
    return Effect(attacker, defender)


def in_words(code: str) -> str:
    """Say what a code means: "defender retreats 2 hexes"."""
    effect = effect_of(code)
    if effect.exchange:
        return "exchange"
    parts = []
    for who, harm in (("attacker", effect.attacker), ("defender", effect.defender)):
        if harm.eliminated:
            parts.append(f"{who} eliminated")
        elif harm.steps or harm.retreat:
            harms = [f"loses {counted(harm.steps, 'step')}"] if harm.steps else []
            if harm.retreat:
                harms.append(f"retreats {harm.retreat} hexes" if harm.retreat > 1 else "retreats")
            parts.append(f"{who} {listed(harms)}")
    return ", ".join(parts) or "no effect"
