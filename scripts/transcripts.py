"""Record seeded games between computers, so that a change in play shows as a diff.

Run `python -m scripts.transcripts`. A commit that changes a transcript says why.
"""

import json
from collections.abc import Iterator
from hashlib import blake2b
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import hexnb
from hexnb.engine.plain import position_of
from hexnb.session.game import table_of

FOLDER = Path(__file__).parent.parent / "tests" / "fixtures" / "transcripts"
SEED = 1
# A sandbox never ends.
_SANDBOX_TURNS = 2
# The master takes too long over the rest.
_SHORT = "skirmish", "pocket"


class Match(NamedTuple):
    """A scenario with one level of computer player in every seat."""

    game: str
    scenario: str
    level: str

    @property
    def path(self) -> Path:
        """The file that holds its transcript."""
        return FOLDER / self.game / f"{self.scenario}-{self.level}.txt"


MATCHES = [
    Match(scenario.game, scenario.name, level)
    for scenario in hexnb.scenarios()
    if scenario.playable
    for level in ("random", "novice", "expert", "master")
    if level != "master" or scenario.name in _SHORT
]


def transcript(match: Match) -> str:
    """Play a match. Each phase is a line: its actions, its dice and a digest of its positions."""
    game = hexnb.new(match.game, match.scenario, seed=SEED)
    game.players = dict.fromkeys(game.sides, match.level)
    game.autoplay(None if game.scenario.victory else _SANDBOX_TURNS)
    lines = []
    for (turn, phase), run in groupby(_steps(game), key=lambda step: step[0]):
        _, words, positions = zip(*run, strict=True)
        digest = blake2b("".join(positions).encode(), digest_size=4).hexdigest()
        lines.append(f"{turn} {phase} #{digest}: {'; '.join(words)}\n")
    winners = "+".join(game.result.winners) if game.result else ""
    return "".join(lines) + f"winners: {winners or 'none'}\n"


def _steps(game: hexnb.Game) -> Iterator[tuple[tuple[int, str], str, str]]:
    """Give when each step was taken, what was done and rolled, and the position that it left."""
    for moment in table_of(game).timeline.now.story():
        start = (moment.before or moment).state
        words = [" ".join(_words(action)) for action in moment.actions] or ["start"]
        if dice := "".join(str(roll.value) for event in moment.events for roll in event.dice):
            words.append(f"[{dice}]")
        yield (start.turn, start.phase), " ".join(words), json.dumps(position_of(moment.state))


def _words(action: hexnb.Action) -> Iterator[str]:
    for part in (action.kind, action.unit, action.path or action.to, action.target, action.choice):
        if part is not None:
            yield ",".join(part) if isinstance(part, tuple) else str(part)


if __name__ == "__main__":
    for match in MATCHES:
        match.path.parent.mkdir(parents=True, exist_ok=True)
        match.path.write_text(transcript(match), encoding="utf-8", newline="\n")
