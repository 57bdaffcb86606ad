"""Ways to look at a game as its presenter does. Hot Spot's tests use them too."""

from fractions import Fraction

import hexnb
from hexnb.drawing.scene import Text, flatten
from hexnb.engine.events import seen_by
from hexnb.session.game import table_of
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


def small_print(session):
    """List the words and numbers on a board's map that are under 11 pixels at its opening zoom."""
    presenter, state, controls = session.presenter, session.state, session.controls
    shapes = (*presenter.picture(state).shapes, *controls.backdrop, *controls.under, *controls.over)
    texts = (shape for shape in flatten(shapes) if isinstance(shape, Text))
    return {text.text for text in texts if text.size * presenter.legible(state) < 11}
