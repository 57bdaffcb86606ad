"""The buttons and tabs that every game's board has."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from hexnb.board.driver import computer_is_due, driver_of
from hexnb.board.panels import Json, Panels, entry
from hexnb.engine.events import Event
from hexnb.presenter.controls import Note, Offer, Row

_LOG_LINES = 30
# These stay good however far the game has moved on since they were drawn.
NEVER_STALE = ("Skip", "Pause")


def main_buttons(panels: Panels, let_computer_play: Callable[[], None]) -> list[Json]:
    """Describe the buttons beside the prompt."""
    desk, game = panels.desk, panels.desk.game
    driver = driver_of(game)
    if driver.running:
        skip = panels.button("Skip", partial(setattr, driver, "hurried", True), primary=True)
        return [panels.button("Pause", driver.stop), skip] if computer_is_due(game) else [skip]
    if computer_is_due(game):
        return [panels.button("Let the computer play", let_computer_play, primary=True)]
    buttons = []
    if desk.acting:
        # A board leaves the umpire's edits alone, or a lesson's position could be undone away.
        if game._moment.actions:
            buttons.append(panels.button("Undo", game.undo, faint=bool(game._moment.barrier)))
        if game.step < game.last_step:
            buttons.append(panels.button("Redo", game.redo))
        if desk.controls.waiting:
            buttons.append(panels.button("Next unit", desk.next_unit))
    return buttons + [panels.offer(offer) for offer in desk.controls.buttons]


def _sameness(event: Event) -> object:
    """Let a run of edits that read alike take one line of the log."""
    return event.text if event.kind == "edit" else id(event)


def log_tab(panels: Panels) -> Json:
    """Describe the log: its latest lines, or on request all of them."""
    desk = panels.desk
    whole = bool(desk.memory.get("whole log"))
    events = desk.events(None) if whole else desk.recent[-_LOG_LINES:]
    toggle = Offer(
        "Show only the latest" if whole else "Show the whole log", remember={"whole log": not whole}
    )
    return {
        "lines": [entry(next(run)) for _, run in groupby(events, _sameness)],
        "more": panels.offer(toggle) if len(events) >= _LOG_LINES else None,
        "colors": dict(desk.presenter.side_colors),
    }


def other_tabs(panels: Panels) -> Json:
    """Describe the tabs after the log."""
    desk, game = panels.desk, panels.desk.game
    box, presenter = desk.state.box, desk.presenter

    def switch(name: str) -> None:
        desk.overlays = tuple(n for n in presenter.overlays if (n in desk.overlays) != (n == name))

    items = [
        panels.button(title, partial(switch, name), chosen=name in desk.overlays)
        for name, title in presenter.overlays.items()
    ]
    offers = list(desk.controls.more)
    if desk.side in game.sides and not game.result:
        concede = game.action("concede", choice=desk.side)
        offers.append(Offer("Concede", [concede], confirm="Give the game up?"))
    shown = [*panels.blocks([Note("Show on the map", "title")]), {"is": "row", "items": items}]
    about = [Note("About", "title"), Note(f"{game._rules.title}. {game._rules.credit}")]
    return {
        "Tables": panels.blocks(presenter.tables(box)),
        "Rules": panels.blocks([*presenter.summary(), *about]),
        "More": [*shown, *panels.blocks([Row(offers)])],
    }
