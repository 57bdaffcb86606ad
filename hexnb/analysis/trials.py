"""One game of a playtest: what must hold in it, and what is noted of it."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError
from hexnb.session import storage
from hexnb.session.game import Game, table_of

SERIES = ("random", "experts", "skill")
MOST_TURNS = 100
# Of the actions listed at each decision, how many are tried besides the one played.
_TRIED = 2


@dataclass
class Trial:
    """What one game showed. `expert` is the side that the expert played against random play."""

    series: str
    expert: str | None = None
    problem: str = ""
    winners: tuple[str, ...] = ()
    standings: list[tuple[float, ...]] = field(default_factory=list)
    """Each side's points after each turn."""
    kinds: set[str] = field(default_factory=set)
    hexes: Counter[str] = field(default_factory=Counter)
    columns: set[str] = field(default_factory=set)

    @property
    def lead_changes(self) -> int:
        """How often a side went ahead of all the others, after another had been."""
        leaders = [s.index(max(s)) for s in self.standings if s.count(max(s)) == 1]
        return sum(a != b for a, b in pairwise(leaders))


@dataclass(frozen=True)
class Trials:
    """Plays the numbered games of a playtest, the three series in rotation."""

    start: Game
    seed: int

    def __call__(self, number: int) -> Trial:
        series, sides = SERIES[number % len(SERIES)], self.start.sides
        expert = sides[number // len(SERIES) % len(sides)] if series == "skill" else None
        trial, game = Trial(series, expert), self._seated(number, series, expert)
        try:
            self._play(game, trial)
            if series == "random":
                _check_listing(game)
            if number < len(SERIES):
                _check_files(game)
                again = self._seated(number, series, expert)
                again.autoplay(MOST_TURNS)
                if again.log != game.log:
                    raise HexnbError(
                        "One seed gave two different games. A house rule remembers something "
                        "between calls, or takes its chance from elsewhere than roll."
                    )
        except HexnbError as error:
            trial.problem = str(error)
        _note(game, trial)
        return trial

    def _seated(self, number: int, series: str, expert: str | None) -> Game:
        game = self.start.fork(derive("playtest", self.seed, number) >> 1)
        game.players = {
            side: "expert" if series == "experts" or side == expert else "random"
            for side in game.sides
        }
        return game

    def _play(self, game: Game, trial: Trial) -> None:
        table = table_of(game)
        while not game.result and len(trial.standings) < MOST_TURNS:
            game.autoplay(1)
            points = table.definition.rules.standing(table.timeline.now.state)
            trial.standings.append(tuple(float(points[side]) for side in game.sides))
        if not (game.result and game.result.finished):
            raise HexnbError(f"A game had no verdict by turn {game.turn}. Give it a turn_limit.")
        trial.winners = game.result.winners


def _check_listing(game: Game) -> None:
    """Go back over a game, and try some of the listed actions that were not played."""
    rng, table = Random(game.seed), table_of(game)
    for moment in table.timeline.now.story()[:-1]:
        trial = table.fork(moment, game.seed)
        actions = trial.position().actions()
        for action in rng.sample(actions, min(_TRIED, len(actions))):
            try:
                trial.advance(None, (action,), [])
            except HexnbError as error:
                raise HexnbError(f"A listed action was refused. {error}") from error


def _check_files(game: Game) -> None:
    game.to_svg()
    storage.to_bytes(table_of(game).saved(), "A save.json")


def _note(game: Game, trial: Trial) -> None:
    for moment in table_of(game).timeline.now.story():
        before = moment.before.state if moment.before else moment.state
        pieces = {**before.units, **before.bodies}
        for name, piece in (*moment.state.units.items(), *moment.state.bodies.items()):
            if moment.before is None or name not in pieces:
                trial.hexes[piece.hex] += 1
            elif piece.hex != pieces[name].hex:
                trial.kinds.add(piece.kind)
                trial.hexes[piece.hex] += 1
        for event in moment.events:
            trial.hexes.update(event.path[1:-1])
            if event.column is not None:
                trial.columns.add(event.column)
                trial.kinds.update(pieces[name].kind for name in event.units if name in pieces)
