"""`hexnb.check`: whether a game is sound, and how it plays."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from io import BytesIO
from math import nan
from statistics import fmean
from typing import Any

from hexnb.analysis.simulation import starting_point, wilson
from hexnb.analysis.trials import SERIES, Trial, Trials
from hexnb.engine.errors import whole_number
from hexnb.engine.words import counted
from hexnb.session.game import Game, checked_seed, table_of

Rate = tuple[float, float, float]
_NAMED = 12


def _rate(wins: Iterable[bool]) -> Rate:
    won = list(wins)
    return (fmean(won), *wilson(fmean(won), len(won))) if won else (nan, 0.0, 1.0)


def _mean(numbers: Iterable[float]) -> float:
    return fmean(list(numbers) or [nan])


class Report:
    """A playtest by computer players. It is true if the game is sound."""

    def __init__(self, start: Game, trials: list[Trial], problems: list[str]) -> None:
        self._start, self._games = start, len(trials)
        faults = Counter(trial.problem for trial in trials if trial.problem)
        self.problems = (
            *problems,
            *(f"{text} ({counted(n, 'game')})" for text, n in faults.items()),
        )
        sound = [trial for trial in trials if not trial.problem]
        self._experts = experts = [trial for trial in sound if trial.series == "experts"]
        self.balance = {side: _rate(side in t.winners for t in experts) for side in start.sides}
        self.skill = _rate(t.expert in t.winners for t in sound if t.expert)
        self.length = _mean(len(trial.standings) for trial in experts)
        self.lead_changes = _mean(trial.lead_changes for trial in experts)
        now = table_of(start).position()
        self.unused = {
            "counters": [k for k in start.counters if not any(k in t.kinds for t in trials)],
            "hexes": [
                h
                for h in now.rules.open_hexes(now.state.setup)
                if not any(h in t.hexes for t in trials)
            ],
            "columns": [
                column
                for column in now.rules.columns(now.state.setup)
                if not any(column in trial.columns for trial in trials)
            ],
        }

    def __bool__(self) -> bool:
        return not self.problems

    def _lines(self) -> Iterator[tuple[str, str]]:
        def rate(rate: Rate) -> str:
            return f"{rate[0]:.0%} ({rate[1]:.0%} to {rate[2]:.0%})"

        played = f"in {counted(self._games, 'game')} by computer players"
        yield "Sound", f"Yes, {played}" if self else f"No, {played}"
        yield from (("Problem", problem) for problem in self.problems)
        if not self._experts:
            return
        labels = table_of(self._start).definition.presenter.side_labels
        shares = ", ".join(f"{labels[side]} {rate(r)}" for side, r in self.balance.items())
        yield "Balance", f"Games won: {shares}"
        if draws := sum(not trial.winners for trial in self._experts):
            yield "Draws", f"{draws} of the experts' {counted(len(self._experts), 'game')}"
        yield "Skill", f"The expert beats random play in {rate(self.skill)}"
        yield "Length", f"{self.length:.1f} turns"
        yield "Lead changes", f"{self.lead_changes:.1f} a game"
        for what, names in self.unused.items():
            more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
            yield f"Unused {what}", ", ".join(names[:_NAMED]) + more or "None"

    def __repr__(self) -> str:
        return "\n".join(f"{title}: {text}" for title, text in self._lines())

    def _repr_html_(self) -> str:
        left = 'style="text-align:left"'
        rows = (
            f"<tr><th {left}>{a}</th><td {left}>{escape(b)}</td></tr>" for a, b in self._lines()
        )
        html = f"<b>{escape(self._start.scenario.title)}</b><table>{''.join(rows)}</table>"
        if not self._experts:
            return html
        self.plot().savefig(png := BytesIO(), dpi=80)
        source = f"data:image/png;base64,{b64encode(png.getvalue()).decode()}"
        return f'{html}<img alt="Plots of the figures above" src="{source}">'

    def plot(self) -> Any:
        """Plot the experts' games, and return the matplotlib figure."""
        from hexnb.analysis.playtest_plots import figure

        return figure(self._start, self._experts, self.balance, self.skill)


def check(
    game: Game, n: int = 30, *, seed: int = 0, jobs: int | None = None, progress: bool = True
) -> Report:
    """Playtest a game from where it stands: `n` games each of three kinds."""
    from hexnb.analysis.workers import gather

    start = starting_point(game)
    total, job = len(SERIES) * whole_number("n", n, 1), Trials(start, checked_seed(seed))
    if not start.scenario.victory:
        return Report(start, [], ["It never ends, since it has no terms of victory."])
    trials: list[Trial] = []
    gather(job, total, jobs, progress, trials)
    cut = [f"The check was interrupted after {counted(len(trials), 'game')}."]
    return Report(start, trials, cut if len(trials) < total else [])
