"""Playing many numbered games, on every core or on a cluster, under a progress bar."""

import sys
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from itertools import islice
from pickle import PicklingError
from typing import Any, TypeVar

from hexnb.analysis.parcel import Parcel
from hexnb.engine.errors import HexnbError, native, whole_number
from hexnb.engine.words import counted

T = TypeVar("T")
R = TypeVar("R")
# Games sent to a worker at once: few, so that an interrupt loses little.
_BATCH = 4
# Batches sent at once to a backend that reports nothing until it has done them all.
_ROUND = 64


def progress_bar(items: Iterable[Any], **settings: Any) -> Any:
    """Make a tqdm bar that leaves nothing behind."""
    from tqdm import tqdm

    # A notebook paints stderr red, and keeps the stripe after the bar has gone.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    return tqdm(items, leave=False, file=stream, **settings)


def gather(
    job: Callable[[int], T], total: int, jobs: object, progress: bool, done: list[T]
) -> None:
    """Add `job(number)` to `done` for each number, in any order, until done or interrupted."""
    workers = _workers(jobs)
    with (
        progress_bar(range(total), unit="game", disable=not progress) as bar,
        suppress(KeyboardInterrupt),
        closing(_batches(job, total, workers)) as batches,
    ):
        for batch in batches:
            done += batch
            bar.update(len(batch))


def reported(
    job: Callable[[int], T],
    total: int,
    jobs: object,
    progress: bool,
    report: Callable[[list[T]], R],
) -> R:
    """Gather the games and report on them. An error carries the report on those that finished."""
    done: list[T] = []
    try:
        gather(job, total, jobs, progress, done)
    except HexnbError as error:
        error.results = report(done)
        if done:
            kept = f"`error.results` keeps the {counted(len(done), 'game')} that had finished."
            error.add_note(f"{kept} In a notebook, that is `sys.last_value.results`.")
        raise
    return report(done)


def _batch(parcel: Parcel[Callable[[int], T]], numbers: range) -> list[T]:
    return [parcel.value(number) for number in numbers]


def _workers(jobs: object) -> int:
    from joblib.parallel import get_active_backend

    if jobs is None:
        return get_active_backend()[1] or -1
    number = native(jobs)
    return number if type(number) is int and number < 0 else whole_number("jobs", jobs, 1)


def _batches(job: Callable[[int], T], total: int, workers: int) -> Generator[list[T], None, None]:
    from joblib import Parallel, delayed
    from joblib.parallel import get_active_backend

    size, parcel = 1 if workers == 1 else _BATCH, Parcel(job)
    spans = (range(first, min(first + size, total)) for first in range(0, total, size))
    tasks = (delayed(_batch)(parcel, span) for span in spans)
    with warnings.catch_warnings():
        # After an interrupt, joblib advises on the tasks that were dropped.
        warnings.filterwarnings("ignore", ".*adjusting the input task iterator")
        try:
            if get_active_backend()[0].supports_return_generator:
                yield from Parallel(workers, return_as="generator_unordered", batch_size=1)(tasks)
            else:
                with Parallel(workers, batch_size=1) as parallel:
                    while some := list(islice(tasks, _ROUND)):
                        yield from parallel(some)
        except PicklingError as error:
            raise HexnbError(
                "A bot uses something that cannot be sent to another process, such as a board "
                "or an open file. Do without it, or pass jobs=1."
            ) from error
        except Exception as error:
            # The second is Dask's, which may not be installed.
            if not (isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker"):
                raise
            raise HexnbError(
                "A worker process died: it ran out of memory, or a bot crashed it or could not be "
                "loaded there. Try fewer jobs, or jobs=1 to see the fault."
            ) from error
