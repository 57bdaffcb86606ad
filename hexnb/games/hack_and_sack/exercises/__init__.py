"""The exercises of the Hack & Sack course, in its order. Each module serves one notebook."""

from hexnb.games.hack_and_sack.exercises import combat

EXERCISES = (combat.cut_the_retreat,)
