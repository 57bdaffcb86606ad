"""Hot Spot, by W. G. Armintrout. Numbers such as 7.6 cite his rules, HO-n our rulings."""

from hexnb.definition import Definition
from hexnb.games.hot_spot.exercises import EXERCISES
from hexnb.games.hot_spot.players.expert import advise
from hexnb.games.hot_spot.players.master import PLAYBOOK
from hexnb.games.hot_spot.players.novice import novice
from hexnb.games.hot_spot.players.proposal import finish_setup
from hexnb.games.hot_spot.rules.sequence import RULES
from hexnb.games.hot_spot.ui.presenter import HotSpotPresenter
from hexnb.players.bots import OnPosition

DEFINITION = Definition(
    RULES,
    HotSpotPresenter(finish_setup),
    OnPosition(novice),
    OnPosition(advise),
    PLAYBOOK,
    EXERCISES,
)
