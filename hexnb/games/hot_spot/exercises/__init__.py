"""The exercises of the Hot Spot course, in its order. Each module serves one notebook."""

from hexnb.games.hot_spot.exercises import bodies

EXERCISES = (bodies.get_ashore,)
