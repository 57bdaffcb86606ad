"""Ways to look at a game as its presenter does. Hot Spot's tests use them too."""

from fractions import Fraction

import hexnb
from hexnb.board.session import BoardSession
from hexnb.drawing.scene import Rect, Text, flatten
from hexnb.engine.events import seen_by
from hexnb.session.game import table_of
from hexnb.session.rights import Right
from hexnb.session.seat import Seat
from tests.inside import moment_of, rules_of


def presenter_of(game):
    return table_of(game).definition.presenter


def played(name, scenario, seed, turns=None):
    game = hexnb.new(name, scenario, seed=seed)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(turns)
    return game


def cards(game, viewer):
    """Yield the true position before each battle, its event, and the card that a viewer gets."""
    for moment in moment_of(game).story():
        for n, event in enumerate(moment.events):
            if event.kind == "battle":
                kept = [state for state, logged in moment.keyframes if logged <= n]
                before = kept[-1] if kept else moment.before.state
                (seen,) = seen_by(viewer, [event])
                card = presenter_of(game).battle(rules_of(game).redact(before, viewer), seen)
                yield before, event, card


def chances(card):
    return {chance.code: chance.chance for chance in card.chances}


def sixths(results):
    return {result: Fraction(results.count(result), 6) for result in results}


def column_totals(table):
    return [sum(float(row[n]) for row in table.rows) for n in (1, 2)]


def looks(game, every):
    """Yield a board's session at some of a game's steps, with each of a few selections."""
    game = game.fork()
    for step in range(0, game.step, every):
        game.step = step
        session = BoardSession(Seat(table_of(game), game.to_act, Right.PLAY), None)
        yield session
        for _ in session.controls.waiting[:2]:
            session.next_unit()
            session.look()
            yield session


def hidden_names(session, names):
    """List the names in a board's scenery that a counter or a body lies on."""
    scenery = flatten(session.presenter.scenery(session.state))
    labels = [shape for shape in scenery if isinstance(shape, Text) and shape.text in names]
    assert len(labels) == len(names)
    faces = (piece.face for piece in session.pieces)
    counters = [Rect.around([(face.x, face.y)], face.scale / 2) for face in faces]
    return [label.text for label in labels if any(map(_inked(label).meets, counters))]


def _inked(text):
    width = 0.6 * text.size * len(text.text)
    left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
    return Rect(left, text.y - text.size / 2, left + width, text.y + text.size / 2)


def small_print(session):
    """List the words and numbers on a board's map that are under 11 pixels at its opening zoom."""
    presenter, state, controls = session.presenter, session.state, session.controls
    shapes = (*presenter.picture(state).shapes, *controls.backdrop, *controls.under, *controls.over)
    texts = (shape for shape in flatten(shapes) if isinstance(shape, Text))
    return {text.text for text in texts if text.size * presenter.legible(state) < 11}
