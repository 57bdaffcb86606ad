"""Hack & Sack New Jersey, by Michael Fischer. Roman numerals cite his rules, HS-n our rulings."""

from hexnb.definition import Definition
from hexnb.games.hack_and_sack.exercises import EXERCISES
from hexnb.games.hack_and_sack.players.expert import advise
from hexnb.games.hack_and_sack.players.expert.landing import land
from hexnb.games.hack_and_sack.players.master import PLAYBOOK
from hexnb.games.hack_and_sack.players.novice import novice
from hexnb.games.hack_and_sack.rules.sequence import RULES
from hexnb.games.hack_and_sack.ui.presenter import HackAndSackPresenter
from hexnb.players.bots import OnPosition

DEFINITION = Definition(
    RULES,
    HackAndSackPresenter(land),
    OnPosition(novice, reads_actions=False),
    OnPosition(advise),
    PLAYBOOK,
    EXERCISES,
)
