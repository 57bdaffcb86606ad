"""Costs in chess decisions, a unit that holds from one machine to the next."""

from collections.abc import Callable
from random import Random
from time import process_time

import chess

_MOST_PLIES = 200


class Yardstick:
    """Times work, and after each piece of it times a slice of random chess of about its length.

    A chess decision lists the legal moves, picks one and plays it. The slices alternate so that a
    machine that slows down slows both.
    """

    def __init__(self) -> None:
        self._rng = Random(0)
        self._decisions = 0
        self._seconds = 0.0

    def time(self, work: Callable[[], object]) -> float:
        """Do some work, and give the CPU seconds that it took."""
        start = process_time()
        work()
        seconds = process_time() - start
        self.play_chess(min(seconds, 0.1))
        return seconds

    def play_chess(self, seconds: float) -> None:
        """Play whole random games for at least so long."""
        start = process_time()
        while True:
            board = chess.Board()
            while board.ply() < _MOST_PLIES and (moves := list(board.legal_moves)):
                board.push(self._rng.choice(moves))
                self._decisions += 1
            if process_time() - start >= seconds:
                break
        self._seconds += process_time() - start

    @property
    def rate(self) -> float:
        """Chess decisions a CPU second."""
        return self._decisions / self._seconds
