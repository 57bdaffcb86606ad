"""What a browser is to play on its way to the board's new position."""

from collections.abc import Sequence

from hexnb.board import report
from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.board.session import BoardSession
from hexnb.engine.history import Moment
from hexnb.engine.words import counted
from hexnb.presenter.controls import Note, Viewer
from hexnb.presenter.motion import SCENERY, Cast, Motion, cast_of
from hexnb.presenter.scenes import Scene, moves_in, scenes
from hexnb.session.table import UMPIRE

# The most seconds that a show takes. A simultaneous turn has two, its moves and its volleys.
_TURN, _MOVES, _VOLLEYS = 6.5, 1.4, 3.9
# The panels do not wait for these.
_OWN_MOVE, _UNWATCHED = 0.25, 1.5
_MOST_STEPS, _MOST_LINES = 2000, 6


def steps_between(earlier: Moment | None, now: Moment) -> list[Moment]:
    """List the moments after one up to another, or none if play did not lead there."""
    if earlier is None or not 0 < now.index - earlier.index <= _MOST_STEPS:
        return []
    steps = [
        moment for moment, _ in zip(now.back(), range(now.index - earlier.index), strict=False)
    ]
    is_played = steps[-1].before is earlier and all(moment.actions for moment in steps)
    return steps[::-1] if is_played else []


def describe(
    panels: Panels, moments: Sequence[Moment], cast: Cast | None, *, watched: bool, own: bool
) -> tuple[Json | None, Cast | None]:
    """Describe some steps, unless there is nothing to see in them, and give the cast after them.

    `cast` is the one before them, if that is known.
    If they are `watched`, the browser holds the panels back and tells each scene instead.
    The player's `own` plain move needs no telling.
    """
    session, presenter = panels.session, panels.session.presenter
    cut = scenes(presenter, session.seat, moments)
    if all(scene.kind == "other" and not report.notable(session, scene.events) for scene in cut):
        return None, None
    plain = own and all(_is_plain(session, scene) for scene in cut)
    held = watched and not plain
    longest = _OWN_MOVE if plain else _TURN if watched else _UNWATCHED
    if held and presenter.simultaneous:
        longest = _MOVES if all(scene.kind in ("move", "other") for scene in cut) else _VOLLEYS
    share = min(1, longest / sum(scene.seconds for scene in cut))
    cast = cast or cast_of(presenter, cut[0].before, panels.pictures)
    motion, described = Motion(presenter, cast, panels.pictures), []
    for scene in cut:
        told, extra = {}, []
        if held:
            told = _telling(panels, scene)
        if held and scene.kind == "aside":
            viewer = Viewer(None, False, (), (), scene.events, session.memory)
            controls = presenter.controls(scene.after, viewer)
            slips = [b for b in controls.panel if isinstance(b, Note) and b.tone == "slip"]
            told |= {"panel": panels.blocks(slips), "effect": controls.effect}
            extra = controls.over
        seconds = round(scene.seconds * share, 3)
        described.append({**motion.describe(scene, extra), **told, "seconds": seconds})
    changes = (scene.get(when, {}) for scene in described for when in ("first", "last"))
    scenery = any(s.level == SCENERY for c in changes for sprites in c.values() for s in sprites)
    played = {"cast": [*cast], "scenes": described, "held": held, "scenery": held or scenery}
    return {**played, "most": _TURN}, motion.cast


def _is_plain(session: BoardSession, scene: Scene) -> bool:
    moves = moves_in(session.presenter, scene.events)
    is_calm = not any(event.kind in session.presenter.losses for event in scene.events)
    is_own = session.side == UMPIRE or all(event.side == session.side for event in moves)
    return scene.kind in ("move", "other") and is_calm and is_own


def _telling(panels: Panels, scene: Scene) -> Json:
    """Say whose turn it is in a scene, and what happens."""
    presenter = panels.session.presenter
    fights = [event for event in scene.events if event.kind in presenter.fights and event.path]
    deeds = fights or moves_in(presenter, scene.events)
    lead = (deeds or scene.events[::-1])[0]
    prompt, sides = lead.text, dict.fromkeys(event.side or "" for event in deeds)
    if deeds:
        labels = ", ".join(filter(None, map(presenter.side_labels.get, sides)))
        where = counted(len(deeds), "attack" if fights else "move")
        where = f"attack in {lead.path[-1]}" if len(fights) == 1 else where
        prompt = f"{labels}: {where}." if labels else f"{where.capitalize()}."
    card = report.battle_card(panels, lead) if fights else None
    lines = [e for e in scene.events if not (card and e is lead)]
    return {
        "track": panels.track(scene.after.evolve(turn=lead.turn, phase=lead.phase), lead.side),
        "prompt": prompt,
        "panel": [card] if card else [],
        "lines": [panels.entry(event) for event in lines[:_MOST_LINES]],
    }
