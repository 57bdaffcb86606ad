"""Hnakra Wars, by Roger M. Wilcox. We cite his rules by heading, and our rulings as HN-n."""

from hexnb.definition import Definition
from hexnb.games.hnakra_wars.exercises import EXERCISES
from hexnb.games.hnakra_wars.players.expert import advise
from hexnb.games.hnakra_wars.players.master import PLAYBOOK
from hexnb.games.hnakra_wars.players.novice import novice
from hexnb.games.hnakra_wars.rules.sequence import RULES
from hexnb.games.hnakra_wars.ui.presenter import PRESENTER
from hexnb.players.bots import OnPosition

DEFINITION = Definition(
    RULES, PRESENTER, OnPosition(novice), OnPosition(advise), PLAYBOOK, EXERCISES
)
