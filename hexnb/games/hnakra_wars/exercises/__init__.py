"""The exercises of the Hnakra Wars course, in its order. Each module serves one notebook."""

from hexnb.games.hnakra_wars.exercises import second_edition

EXERCISES = (second_edition.pick_the_shot,)
