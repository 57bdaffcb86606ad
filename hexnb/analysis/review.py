"""A game in hindsight: where it turned, what was skill and what was dice, and the worst moves."""

from collections.abc import Callable, Iterator
from html import escape
from typing import TYPE_CHECKING, Any

from hexnb.analysis.blunders import Blunder, Inquest
from hexnb.analysis.swings import Swing, swings
from hexnb.analysis.workers import progress_bar
from hexnb.engine.errors import HexnbError, native, one_of, whole_number
from hexnb.engine.history import chooser
from hexnb.engine.past import public_start
from hexnb.engine.position import Position
from hexnb.session.estimator import estimator
from hexnb.session.table import Table

if TYPE_CHECKING:
    import pandas as pd

Meter = Callable[[str, Iterator[float]], None]
"""Does, under a title, some work that tells what share of it is done."""
_MOST_EFFORT = 100


def with_bar(title: str, work: Iterator[float]) -> None:
    """Do some work under a progress bar."""
    layout = "{l_bar}{bar}| {elapsed}"
    with progress_bar(range(100), desc=title, bar_format=layout) as bar:
        for share in work:
            bar.update(round(100 * share) - bar.n)


def quietly(title: str, work: Iterator[float]) -> None:
    """Do some work, and show nothing."""
    for _ in work:
        pass


class Review:
    """For each side, `start` + `skill` + `luck` + `edits` = `end`, as shares of a win."""

    def __init__(self, table: Table, effort: float, meter: Meter) -> None:
        if not isinstance(native(effort), int | float) or not 0 < effort <= _MOST_EFFORT:
            raise HexnbError(f"effort must be above 0 and at most {_MOST_EFFORT}, not {effort!r}.")
        now, rules = table.timeline.now, table.definition.rules
        now.state.setup.check_house_rules()
        # A table of its own, since the game may go on.
        self._table, self._effort, self._meter = table.fork(now, table.seed), effort, meter
        self._sides, story = now.state.setup.sides, now.story()
        self._swings: list[Swing] = []
        self._worst: dict[str, list[Blunder]] = {}

        def weigh() -> Iterator[float]:
            yield 0
            found = estimator(table.definition, public_start(rules, now))
            self._evaluation, self.method = found.evaluation, found.method
            for swing in swings(rules, self._evaluation, story):
                self._swings.append(swing)
                yield len(self._swings) / len(story)

        meter("Weighing the dice", weigh())
        self.start = self._evaluation(Position(rules, story[0].state))
        self.end = self._swings[-1].after if self._swings else self.start
        self.skill, self.luck, self.edits = (
            {side: sum((part(swing, side) for swing in self._swings), 0.0) for side in self._sides}
            for part in (Swing.skill, Swing.luck, Swing.edit)
        )

    def _summary(self) -> list[list[str]]:
        labels = self._table.definition.presenter.side_labels
        start, luck, edits, end = (
            [round(100 * part[side]) for side in self._sides]
            for part in (self.start, self.luck, self.edits, self.end)
        )
        # As what is left, so that the rounded figures add up too.
        skill = [e - s - k - d for s, k, d, e in zip(start, luck, edits, end, strict=True)]
        parts = {"Skill": skill, "Luck": luck} | ({"Edits": edits} if any(edits) else {})
        return [
            ["", *(labels[side] for side in self._sides)],
            ["Start", *(f"{chance}%" for chance in start)],
            *([name, *(f"{n:+}" if n else "0" for n in part)] for name, part in parts.items()),
            ["End", *(f"{chance}%" for chance in end)],
        ]

    def __repr__(self) -> str:
        rows = ("".join(f"{cell:>12}" for cell in row) for row in self._summary())
        return "\n".join([*rows, self.method])

    def _repr_html_(self) -> str:
        head, *rows = ([escape(cell) for cell in row] for row in self._summary())
        body = "".join(f"<tr><th>{name}<td>{'<td>'.join(cells)}" for name, *cells in rows)
        return f"<table><tr><th>{'<th>'.join(head)}{body}</table>{escape(self.method)}"

    def worst(self, side: str, n: int = 3) -> list[Blunder]:
        """Give up to `n` of a side's costliest decisions, of those that are clearly not noise."""
        most = whole_number("n", n, 1)
        if one_of("side", side, self._sides) not in self._worst:
            inquest = Inquest(self._table, self._evaluation, self._swings, side, self._effort)
            label = self._table.definition.presenter.side_labels[side]
            self._meter(f"Judging {label}", inquest.run())
            self._worst[side] = inquest.found
        return self._worst[side][:most]

    def to_frame(self) -> "pd.DataFrame":
        """Give a row for each step: who acted, and each side's chance, skill and luck."""
        import pandas as pd

        names = [f"{part}_{side}" for side in self._sides for part in ("chance", "skill", "luck")]
        first = self._table.timeline.now.story()[0]
        still = [n for side in self._sides for n in (self.start[side], 0.0, 0.0)]
        rows = [[first.index, first.state.turn, first.state.phase, None, None, *still]]
        for swing in self._swings:
            now = swing.moment
            then = (now.before or now).state
            deed = [chooser(then, now.actions[0]), now.actions[0]] if now.actions else [None, None]
            parts = ((swing.after[s], swing.skill(s), swing.luck(s)) for s in self._sides)
            rows.append([now.index, then.turn, then.phase, *deed, *(n for p in parts for n in p)])
        columns = ["step", "turn", "phase", "side", "action", *names]
        return pd.DataFrame(rows, columns=columns).set_index("step")

    def plot(self, ax: Any = None, *, side: str | None = None) -> Any:
        """Plot a side's chance, by default the first's, with and without the luck."""
        from hexnb.analysis.record import axes

        side = self._sides[0] if side is None else one_of("side", side, self._sides)
        ax, frame, presenter = axes(ax), self.to_frame(), self._table.definition.presenter
        chance, color = 100 * frame[f"chance_{side}"], presenter.side_colors[side]
        ax.fill_between(frame.index.to_numpy(), chance.to_numpy(), color=color, alpha=0.15)
        ax.plot(chance, color=color, label="As it went")
        ax.plot(
            chance - 100 * frame[f"luck_{side}"].cumsum(), "--", color="gray", label="Less luck"
        )
        if steps := [blunder.step + 1 for blunder in self._worst.get(side, [])]:
            ax.plot(chance[steps], "v", color="#d92d20", label="Blunder")
        starts = frame.reset_index().groupby("turn").step.min()
        starts = starts[:: len(starts) // 16 + 1]
        ax.set_xticks(starts, starts.index)
        ax.set(xlabel="Turn", ylabel=f"{presenter.side_labels[side]}: chance, %")
        ax.legend()
        return ax


def summary_of(review: Review) -> list[list[str]]:
    """Lay a review's sums out, with a column for each side."""
    return review._summary()


def swings_of(review: Review) -> list[Swing]:
    """Give a review's steps."""
    return review._swings
