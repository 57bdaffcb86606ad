"""What the hooks cost a game that has no house rules, in bytecodes, which no load can sway."""

import linecache
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import hexnb
from benchmarks.matches import sides_of
from benchmarks.report import Figure, Request

_PACKAGE = str(Path(hexnb.__file__).parent)
# The words by which the code names house rules, and what they can do to a move.
_HOOKS = re.compile(r"house|ruled|hazard(?!s_to)|\bfate\b|_rules\(|places_differ", re.IGNORECASE)
_TURNS, _MOST = 3, 0.03
Line = tuple[CodeType, int]


def house_rules(request: Request) -> Iterator[Figure]:
    """Play the first turns at each level, and set the hooks' bytecodes against all the others."""
    for level in ("random", "novice", "expert"):
        players, counts = dict.fromkeys(sides_of(request.game), level), Counter[Line]()
        # Tables that are made once would swell the total.
        hexnb.new(request.game, seed=0, players=players).autoplay(_TURNS)
        for seed in range(request.seed, request.seed + (request.games or 1)):
            game = hexnb.new(request.game, seed=seed, players=players)
            counts += bytecodes(partial(game.autoplay, _TURNS))
        hooks = sum(count for line, count in counts.items() if is_for_hooks(*line))
        extra = hooks / (counts.total() - hooks)
        value = f"{extra:.1%} of {counts.total() - hooks:,}"
        yield Figure(f"unused hooks, {level} play", value, f"{_MOST:.0%} or less", extra <= _MOST)


def bytecodes(work: Callable[[], object]) -> Counter[Line]:
    """Count the bytecodes that each line runs."""
    counts = Counter[Line]()

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if event == "opcode":
            counts[frame.f_code, frame.f_lineno] += 1
        elif event == "call":
            frame.f_trace_lines, frame.f_trace_opcodes = False, True
        return trace

    before = sys.gettrace()
    # Python 3.12 reports opcodes only if some frame has asked before tracing starts.
    sys._getframe().f_trace_opcodes = True
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(before)
    return counts


def is_for_hooks(code: CodeType, line: int) -> bool:
    """Charge the hooks with all of a line, a function or a module that names them."""
    if not code.co_filename.startswith(_PACKAGE):
        return False
    text = linecache.getline(code.co_filename, line or code.co_firstlineno)
    return bool(_HOOKS.search(f"{Path(code.co_filename).stem} {code.co_qualname} {text}"))
