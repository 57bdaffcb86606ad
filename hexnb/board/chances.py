"""The bar of win chances, made only from what a board's seat knows."""

from functools import partial

from hexnb.board.buttons import Json
from hexnb.board.jobs import Job
from hexnb.board.session import CHANCES, BoardSession
from hexnb.engine.past import public_start, unplayed
from hexnb.engine.position import Position
from hexnb.session.estimator import changes_of, estimator
from hexnb.session.table import UMPIRE


def bar(session: BoardSession) -> Json | None:
    """Describe the bar, if it is switched on."""
    if CHANCES not in session.overlays or CHANCES not in session.overlay_titles:
        return None
    definition, now = session.table.definition, session.timeline.now
    if session.mode == "edit":
        return {"shares": [], "method": "Win chances wait until the editing is done."}
    if not session.estimating or session.estimating.about is not unplayed(now):
        job = session.estimating = Job(unplayed(now))
        work = partial(estimator, definition, public_start(definition.rules, now))
        if changes_of(definition, now.state.setup):
            job.start(session.table, work, session.report)
        else:
            job.result = work()
    if not (ready := session.estimating.result):
        failed = session.estimating.has_failed
        return {"shares": [], "method": "No win chances." if failed else "Fitting win chances…"}
    seen, presenter = Position(definition.rules, session.state), session.presenter
    chances = ready.knowing(seen) if session.side == UMPIRE else ready.guessing(seen, session.side)
    shares = [
        {"name": presenter.side_labels[s], "color": presenter.side_colors[s], "share": round(c, 2)}
        for s, c in chances.items()
    ]
    return {"shares": shares, "method": chances.method}
