"""What every game's board can draw over its map: the last fights, and the enemy's reach."""

from hexnb.board.session import REACH, BoardSession
from hexnb.drawing.figures import region
from hexnb.drawing.scene import Circle, Line, Poly, Shape, Stamp, turned
from hexnb.presenter.common import FIGHT

_BURST = tuple(turned([(0.2 if n % 2 else 0.11, 0)], n * 0.3927)[0] for n in range(16))
_FOUGHT: tuple[Shape, ...] = (Poly(_BURST, "#ffd84d", "#10151c", 0.025),)
_LOST: tuple[Shape, ...] = (
    Circle(0, 0, 0.18, FIGHT, "#ffffff", 0.035),
    *(Line(((-0.075, -y), (0.075, y)), "#ffffff", 0.05) for y in (-0.075, 0.075)),
)


def traces(session: BoardSession) -> list[Shape]:
    """Mark each hex that was fought in since this phase of the last turn, and each loss."""
    presenter, state = session.presenter, session.state
    phases = [*session.rules.phases]
    later = phases[phases.index(state.phase) :] if state.phase in phases else phases
    recent = [
        e
        for e in session.recent
        if e.path and (e.turn == state.turn or (e.turn == state.turn - 1 and e.phase in later))
    ]
    marks: dict[str, tuple[Shape, ...]] = {}
    for kinds, mark in ((presenter.fights, _FOUGHT), (presenter.losses, _LOST)):
        marks |= {event.path[-1]: mark for event in recent if event.kind in kinds}
    faces = sorted((p.face.x + p.face.scale / 2, p.hex) for p in session.pieces if p.face.shapes)
    edges = {h: right for right, h in faces}
    return [
        # Beside a counter, where it hides no number.
        Stamp(mark, edges[h] + 0.08, y + 0.06, 0.8) if h in edges else Stamp(mark, x, y, 1.3)
        for h, mark in (marks.items() if "moves" in session.overlays else ())
        for x, y in [presenter.locate(state, h)]
    ]


def enemy_reach(session: BoardSession) -> list[Shape]:
    """Tint where the enemies of the side on show could go, if that is switched on."""
    state = session.state
    if REACH not in session.overlays:
        return []
    side = session.side if session.side in state.setup.sides else session.to_act or state.phasing
    hexes = {h for h in session.presenter.enemy_reach(state, side) if h in state.map}
    return [*region(state.map, hexes, FIGHT)]
