"""The numbered games of a tournament, and who is to blame when one breaks off."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from random import Random

from hexnb.analysis.entrants import BotFile, Entrant, cause, shortened
from hexnb.analysis.guard import Data, Watch
from hexnb.analysis.trials import MOST_TURNS
from hexnb.engine.actions import Action
from hexnb.engine.dice import derive
from hexnb.engine.errors import HexnbError, HouseRuleFailed
from hexnb.engine.view import View
from hexnb.players.bots import Player
from hexnb.session import computer
from hexnb.session.estimator import refitting_in
from hexnb.session.game import Game, table_of

# A file may import a large library, which is no part of its thinking.
SECONDS_TO_LOAD = 60.0
# Nor is a refit of the win chances, which the first bot to ask for them sets off.
_SECONDS_TO_REFIT = 600.0


class _Fault(Exception):
    """An entrant's code raised."""


@contextmanager
def _running(entrant: Entrant, doing: str) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, HouseRuleFailed):
        raise
    except BaseException as error:  # sys.exit() too.
        raise _Fault(f"{doing} {cause(error, entrant)}") from error


def _loaded(file: BotFile, seconds: float, watch: Watch, data: Data) -> Player:
    with (
        watch(seconds, {**data, "allowed": seconds, "doing": "to load"}),
        _running(file, "It would not load."),
    ):
        return file.load()


def problem_in(answer: Data) -> str:
    """Say why a player forfeited or could not be loaded, or else nothing."""
    if answer.get("ended") == "overran":
        return f"It took more than {answer['allowed']:g} s {answer['doing']}."
    if answer.get("ended"):
        return f"Its process crashed or exited as it tried {answer['doing']}."
    return str(answer.get("problem", ""))


@dataclass(frozen=True)
class Vetting:
    """Loads each file once, to find those that cannot play."""

    files: Mapping[str, BotFile]
    seconds: float

    def __call__(self, number: int, watch: Watch) -> Data:
        name = list(self.files)[number]
        try:
            _loaded(self.files[name], self.seconds, watch, {"name": name})
        except _Fault as fault:
            return {"name": name, "problem": str(fault)}
        return {"name": name}


@dataclass(frozen=True)
class Matches:
    """Plays round after round, in which each pairing has two games with that round's dice."""

    start: Game
    entrants: Mapping[str, Entrant]
    seed: int
    seconds_to_decide: float
    seconds_to_load: float

    @cached_property
    def pairings(self) -> list[tuple[str, str]]:
        """Every two players."""
        return list(combinations(self.entrants, 2))

    def seats(self, number: int) -> dict[str, str]:
        """Name who plays each side in a game."""
        pairing = self.pairings[number // 2 % len(self.pairings)]
        return dict(zip(self.start.sides, pairing[:: -1 if number % 2 else 1], strict=True))

    def fresh(self, number: int) -> Game:
        """Set a game up with its dice."""
        return self.start.fork(
            derive("tournament", self.seed, number // (2 * len(self.pairings))) >> 1
        )

    def __call__(self, number: int, watch: Watch) -> Data:
        return self.play(self.fresh(number), number, watch)

    def play(self, game: Game, number: int, watch: Watch, steps: int | None = None) -> Data:
        """Play to the end, or for so many steps. The answer's `blamed` is a side that forfeits."""
        table, side = table_of(game), ""
        last_turn = (game.scenario.turn_limit or game.turn) + MOST_TURNS

        def so_far() -> Data:
            return {"number": number, "turn": game.turn, "step": game.step}

        def seated(side: str, entrant: Entrant) -> str | Player:
            if isinstance(entrant, str):
                return entrant
            if isinstance(entrant, BotFile):
                bot = _loaded(entrant, self.seconds_to_load, watch, {**so_far(), "blamed": side})
            else:
                bot = entrant
            terms = {"blamed": side, "allowed": self.seconds_to_decide, "doing": "to decide"}
            refit = {"allowed": _SECONDS_TO_REFIT, "doing": "to get win chances"}

            def watched(view: View, actions: list[Action], rng: Random) -> Action:
                data = so_far() | terms
                with (
                    watch(self.seconds_to_decide, data),
                    refitting_in(partial(watch, _SECONDS_TO_REFIT, data | refit)),
                    _running(entrant, "It raised"),
                ):
                    return bot(view, actions, rng)

            return watched

        try:
            players = {}
            for side, name in self.seats(number).items() if steps != 0 else ():
                players[side] = seated(side, self.entrants[name])
            game.players = players
            while not game.result and game.turn <= last_turn and game.step != steps:
                side = str(game.to_act)
                answer = computer.ask(table)
                assert answer
                computer.play(answer)
        except HouseRuleFailed as error:
            raise HexnbError(f"In game {number}, turn {game.turn}: {error}") from error
        except Exception as error:
            fault = error.__cause__ if isinstance(error.__cause__, _Fault) else error
            problem = str(fault) if isinstance(fault, _Fault) else shortened(str(fault))
            return {**so_far(), "blamed": side, "problem": problem or repr(fault)}
        return {**so_far(), "winners": game.result.winners if game.result else ()}
