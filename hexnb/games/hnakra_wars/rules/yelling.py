"""The Yelling & Cheering Segment."""

from hexnb.games.hnakra_wars.rules.state import State, Step

YELLS = {
    "cheer": ("Got one!", "Put THAT in a poem!", "Supper!"),
    "curse": ("Pfrakkle!", "Glorp it!", "Snirfle-tig!"),
    "shriek": ("EEEEK!", "AIEEE!", "Mother!"),
}


def yell_of(state: State, name: str) -> str:
    """HN-51: the words depend on the turn and the hross, and never on the dice."""
    lines = YELLS[state.yells[name]]
    return lines[(state.turn + sum(name.encode())) % len(lines)]


def yell(step: Step) -> None:
    """Yelling & Cheering, HN-51: each hross with something to say says it."""
    state = step.state
    if not state.yells:
        return
    if state.setup.options["jokes"]:
        for name in state.yells:
            text = f'{state.name(state.units[name])}: "{yell_of(state, name)}"'
            step.remark("joke", text, "Yelling & Cheering")
        step.keyframe()
    step.set(yells={})
