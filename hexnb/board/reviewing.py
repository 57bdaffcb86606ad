"""A finished game's review, shown in Replay: a graph, the sums, and the costliest decisions."""

from bisect import bisect_right
from functools import partial

from hexnb.analysis.blunders import Blunder
from hexnb.analysis.review import Review, summary_of, swings_of
from hexnb.board import coaching
from hexnb.board.buttons import Json
from hexnb.board.jobs import Job
from hexnb.board.session import BoardSession, Notice
from hexnb.drawing.figures import tag
from hexnb.drawing.scene import Shape
from hexnb.engine.actions import END_PHASE, several
from hexnb.engine.history import Moment
from hexnb.presenter.common import FIGHT, GO
from hexnb.presenter.controls import Block, Note, Offer, Row, Table
from hexnb.session.rights import Right

_ABOUT = "Skill is what both sides' choices did to the chances, and luck is what the dice did."
_COST = "A cost comes from playing both choices on, so the graph may show it only later."
_NONE = "No single decision clearly lost more than noise could explain."


def offer(session: BoardSession) -> list[Offer]:
    """Offer to review a game that is over. It takes every secret, and so the right to see them."""
    state, seat = session.timeline.tip.state, session.home
    may = seat.may(Right.STUDY | Right.LOOK_AS_ANOTHER_SIDE) and not session.table.exercise
    is_over = state.result and state.setup.scenario.victory
    return [Offer("Review", callback=partial(_start, session))] if may and is_over else []


def _start(session: BoardSession) -> None:
    if session.mode != "replay":
        session.enter("replay")
    tip, old = session.timeline.tip, session.reviewing
    if _review(session):
        return _show_worst(session)
    if old and old.about is tip and not (old.has_failed or old.is_dropped):
        return None
    if old:
        old.is_dropped = True
    job = session.reviewing = Job[Review](tip)
    table, sides = session.table.fork(tip, session.table.seed), _judged(session)

    def work() -> Review:
        review = Review(table, 1, job.meter)
        for side in sides:
            review.worst(side)
        return review

    session.judged = sides
    return job.start(session.table, work, session.report, partial(_show_worst, session))


def _judged(session: BoardSession) -> list[str]:
    sides = session.timeline.now.state.setup.sides
    return [side for side in sides if side not in session.table.players] or [*sides]


def _job(session: BoardSession) -> Job[Review] | None:
    job = session.reviewing
    is_shown = job and job.about is session.timeline.tip and session.mode == "replay"
    return job if is_shown and job and not job.has_failed else None


def _review(session: BoardSession) -> Review | None:
    job = _job(session)
    return job.result if job else None


def _blunders(session: BoardSession) -> list[tuple[str, Blunder]]:
    review = _review(session)
    return [(side, b) for side in session.judged for b in review.worst(side)] if review else []


def _show_worst(session: BoardSession) -> None:
    """Open the costliest decision, unless the player has gone to look at something else."""
    if (found := _blunders(session)) and session.timeline.now is session.timeline.tip:
        _show(session, *max(found, key=lambda pair: pair[1].cost))


def _show(session: BoardSession, side: str, blunder: Blunder) -> None:
    session.looking, session.replay_as = session.timeline.at_step(blunder.step), side
    session.to_show, session.plays_replay, session.selected = [], False, ()


def blunder_here(session: BoardSession) -> Blunder | None:
    """Give the blunder that was about to be made in the position on show."""
    return next((b for _, b in _blunders(session) if b.step == session.timeline.now.index), None)


def panel(session: BoardSession) -> list[Block]:
    """Lay the review out, or say how far it has got, or offer it."""
    if not (job := _job(session)):
        return [Row(offers)] if (offers := offer(session)) else []
    if not (review := job.result):
        return [Note("Review", "title"), Note(f"{job.title}: {job.share:.0%}")]
    blocks, here = list[Block](), blunder_here(session)
    for side in session.judged:
        offers = [
            Offer(
                f"Turn {b.turn}: {b.cost:.0%} lost",
                callback=partial(_show, session, side, b),
                chosen=b is here,
                timeless=True,
            )
            for b in review.worst(side)
        ]
        title = f"Costliest decisions: {session.presenter.side_labels[side]}"
        blocks += [Note(title, "title"), Row(offers) if offers else Note(_NONE)]
    if here:
        cost = f"It cost {here.cost:.0%}\u00a0±\u00a0{max(here.error, 0.01):.0%} of a win."
        blocks += [Note(f"Played: {_played(session, here)} {cost}", "warning")]
        blocks += [Note(f"Better: {here.reason}"), Note(_COST, "faint")]
    head, *rows = summary_of(review)
    return [*blocks, Table(head, rows), Note(f"{_ABOUT} {review.method}", "faint")]


def _played(session: BoardSession, blunder: Blunder) -> str:
    events = session.seat.visible(session.timeline.tip.at(blunder.step + 1).events)
    if blunder.action == END_PHASE:
        return "The phase was ended, with more to do."
    return events[0].text if events else f"{blunder.action.kind.replace('-', ' ').capitalize()}."


def arrows(session: BoardSession) -> list[Shape]:
    """Point the way of the move played and of the better one, and name each."""
    if not (here := blunder_here(session)):
        return []
    ways = [
        (hexes, color, name)
        for action, color, name in ((here.action, FIGHT, "played"), (here.better, GO, "better"))
        if (hexes := coaching.hexes_of(session, action))
    ]
    ends = [session.presenter.locate(session.state, hexes[-1]) for hexes, _, _ in ways]
    # The upper one's name goes above it, and the lower one's below, so neither lies on the other.
    upper = min(range(len(ends)), key=lambda n: ends[n][1], default=0)
    return [
        *(shape for hexes, color, _ in ways for shape in coaching.pointer(session, hexes, color)),
        *(
            tag(x, y + (-0.66 if n == upper else 0.66), name, color, "#ffffff", 0.3)
            for n, ((_, color, name), (x, y)) in enumerate(zip(ways, ends, strict=True))
        ),
    ]


def prompt(session: BoardSession) -> Json:
    """Say what is on show, in place of Replay's account of the step before."""
    told = "Review: a costly decision. Green shows a better one."
    return {"prompt": told} if blunder_here(session) else {}


def try_again(session: BoardSession, blunder: Blunder) -> None:
    """Play on from before a blunder, with the advice at hand."""
    session.go_live()
    session.selected = several(blunder.better.unit)
    session.focus = next(iter(coaching.hexes_of(session, blunder.better)), None)
    session.notice = Notice("aside", f"Better: {blunder.reason}")


def focus(session: BoardSession) -> list[str]:
    """Find the hexes that the blunder on show is about."""
    here = blunder_here(session)
    return (
        [h for a in (here.better, here.action) for h in coaching.hexes_of(session, a)]
        if here
        else []
    )


def graph(session: BoardSession, stops: list[Moment]) -> Json | None:
    """Describe one side's chance at each of Replay's stops."""
    if not (review := _review(session)):
        return None
    side = session.side if session.side and session.side in review.start else session.judged[0]
    chances = {swing.moment: swing.after[side] for swing in swings_of(review)}
    steps = [moment.index for moment in stops]
    return {
        "title": f"{session.presenter.side_labels[side]}: chance of winning, turn by turn",
        "color": session.presenter.side_colors[side],
        "values": [round(100 * chances.get(moment, review.start[side])) for moment in stops],
        "blunders": [bisect_right(steps, b.step) - 1 for _, b in _blunders(session)],
    }
