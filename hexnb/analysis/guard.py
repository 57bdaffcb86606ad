"""Lets a worker do its job in a child process, which a bot can hang or crash at no further cost.

A thread cannot be stopped, and a worker that dies takes its whole pool with it.
"""

import faulthandler
import json
import os
import pickle
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from time import monotonic
from typing import IO, Any

from hexnb.analysis.parcel import Parcel
from hexnb.engine.errors import HexnbError

Data = dict[str, Any]
Watch = Callable[[float, Data], AbstractContextManager[None]]
"""Allows a block so many seconds. The data is the job's answer if the process ends in it."""
Job = Callable[[int, Watch], Data]

_CHILD = "from hexnb.analysis.guard import serve; serve()"
# How faulthandler's report begins.
_TIMEOUT = b"Timeout ("
_REMEDY = "pass time_limit=None and jobs=1"


def unguarded(job: Job, number: int) -> Data:
    """Do a job in this process, with no clock."""
    return job(number, lambda seconds, data: nullcontext())


class Guard:
    """Does a job in child processes, one for each thread that asks, and keeps them for the next.

    If one ends, the answer is the data last watched, with `ended` as "overran" or "crashed".
    """

    def __init__(self, packed: bytes) -> None:
        self._packed = packed
        self._idle: list[subprocess.Popen[bytes]] = []
        self.close = weakref.finalize(self, _end_all, self._idle)

    @classmethod
    def of(cls, job: Job) -> "Guard":
        """Pack a job, so that only the children ever unpack it."""
        try:
            return cls(pickle.dumps(Parcel(job)))
        except (pickle.PicklingError, TypeError) as error:
            raise HexnbError(
                "A bot uses something that cannot be sent to another process, such as a board "
                f"or an open file. Do without it, or {_REMEDY}."
            ) from error

    def __reduce__(self) -> tuple[Any, ...]:
        return Guard, (self._packed,)

    def __call__(self, number: int) -> Data:
        request = pickle.dumps(number)
        try:
            child = self._idle.pop()
        except IndexError:
            answer = None
        else:
            answer = self._through(child, request)
        # A child that died between two jobs is nobody's fault.
        answer = answer or self._through(_start(), pickle.dumps(self._packed) + request)
        if answer is None:
            raise HexnbError(f"The process for the bots died. To see the fault, {_REMEDY}.")
        return answer

    def _through(self, child: "subprocess.Popen[bytes]", request: bytes) -> Data | None:
        try:
            answer = _ask(child, request)
        except BaseException:
            _end(child)
            raise
        if answer is None or "ended" in answer:
            _end(child)
        else:
            self._idle.append(child)
        return answer


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _CHILD],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        # Ctrl+C must not pass for a bot's crash.
        start_new_session=True,
    )


def _ask(child: "subprocess.Popen[bytes]", request: bytes) -> Data | None:
    assert child.stdin and child.stdout
    with suppress(OSError):
        child.stdin.write(request)
        child.stdin.flush()
    watched: Data | None = None
    ended = "crashed"
    for line in child.stdout:
        if line.startswith(_TIMEOUT):
            ended = "overran"
            break
        if not line.startswith(b'["'):  # Something wrote it while Python was starting.
            continue
        kind, data = json.loads(line)
        if kind == "answer":
            return dict(data)
        if kind == "error":
            raise HexnbError(data)
        watched = data
    return None if watched is None else {**watched, "ended": ended}


def _end(child: "subprocess.Popen[bytes]") -> None:
    # Leaving the block closes the pipes, and waits.
    with suppress(OSError), child:
        child.kill()


def _end_all(children: "list[subprocess.Popen[bytes]]") -> None:
    while children:
        _end(children.pop())


def _send(channel: IO[str], kind: str, data: object) -> None:
    channel.write(f"\n{json.dumps([kind, data])}\n")
    channel.flush()


class _Clock:
    """The child's `Watch`. A block's time does not count against the block around it."""

    def __init__(self, channel: IO[str]) -> None:
        self._channel, self._deadline = channel, 0.0
        self._watched: Data | None = None

    @contextmanager
    def __call__(self, seconds: float, data: Data) -> Iterator[None]:
        outer, left = self._watched, max(self._deadline - monotonic(), 0.001)
        self._allow(seconds, data)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            self._watched = None
            if outer is not None:
                self._allow(left, outer)

    def _allow(self, seconds: float, data: Data) -> None:
        self._watched, self._deadline = data, monotonic() + seconds
        _send(self._channel, "watch", data)
        # Its thread needs no GIL, so it also ends a bot that is stuck in compiled code.
        faulthandler.dump_traceback_later(seconds, file=self._channel, exit=True)


def serve() -> None:
    """Be the child: answer each number that comes, until the worker has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    # Whatever a bot prints or reads must stay out of the pipes.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    try:
        job = pickle.loads(pickle.load(requests)).value
        while requests.peek(1):
            _send(channel, "answer", job(pickle.load(requests), _Clock(channel)))
    except HexnbError as error:
        _send(channel, "error", str(error))
    except Exception as error:
        _send(channel, "error", f"The process for the bots met {error!r}. To see it, {_REMEDY}.")
    finally:
        # A thread that a bot left running would keep the process alive.
        faulthandler.dump_traceback_later(1, file=nowhere, exit=True)
