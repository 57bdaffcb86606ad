"""The expert hunter. It works from its own side's view, and guesses at the rivals' plots."""

from random import Random

from hexnb.engine.actions import END_PHASE, Action
from hexnb.engine.position import Position
from hexnb.games.hnakra_wars.players.expert import baiting, shooting
from hexnb.games.hnakra_wars.rules.endings import leaders
from hexnb.games.hnakra_wars.rules.nuclear_warfare import has_live_bomb
from hexnb.games.hnakra_wars.rules.ranges import hex_number, ranges
from hexnb.games.hnakra_wars.rules.state import State
from hexnb.players.bots import Hint

# It sets up by so many of the nearest hnéraki.
_NEAREST = 3


def advise(position: Position[State], actions: list[Action], rng: Random) -> Hint:
    """Choose the next order, and say why."""
    state, side = position.state, position.to_act or ""
    if state.phase == "movement":
        return bomb(state, side) or baiting.next_move(state, side, rng)
    if state.phase == "attack":
        return shooting.next_shot(state, side, rng)
    if deploys := [action for action in actions if action.kind == "deploy"]:
        return _deployment(state, deploys)
    return Hint(END_PHASE, "There is nothing more to do in this phase.")


def bomb(state: State, side: str) -> Hint | None:
    """HN-47: a bomb ends the game as the scores stand, so it is a sure win for the leader."""
    bomber = next((hross for hross in state.squad(side) if has_live_bomb(state, hross)), None)
    if not bomber or state.order_of(bomber).detonate:
        return None
    if not state.setup.scenario.victory or leaders(state) != (side,):
        return None
    reason = f"You are ahead, so have {state.name(bomber)} end the game with its bomb."
    return Hint(Action("detonate", bomber.id), reason)


def _deployment(state: State, deploys: list[Action]) -> Hint:
    pack = [hex_number(hnakra.hex) for hnakra in state.hneraki]
    best = min(deploys, key=lambda a: sum(sorted(ranges(a.to or "", pack))[:_NEAREST]))
    why = "as near to the hnéraki as the rules allow" if pack else "since any hex will do"
    return Hint(best, f"Set up in {best.to}, {why}.")
