"""The buttons and tabs that every game's board has."""

from collections.abc import Callable
from functools import partial
from itertools import dropwhile, groupby
from typing import Literal

from hexnb.board import coaching, editor, replay
from hexnb.board.driver import computer_is_due, driver_of, is_halted
from hexnb.board.panels import Json, Panels, entry
from hexnb.board.session import Desk
from hexnb.engine.events import Event
from hexnb.presenter.controls import Note, Offer, Row
from hexnb.session.game import UMPIRE

_LOG_LINES = 30
_NEW_LINE = "You will play on from this earlier position. Replay keeps the game as it was."
# These stay good however far the game has moved on since they were drawn.
NEVER_STALE = ("Skip", "Pause", "Back", "Forward", "Download", "Check", "Reset")


def main_buttons(panels: Panels, let_computer_play: Callable[[], None]) -> list[Json]:
    """Describe the buttons beside the prompt."""
    desk, game = panels.desk, panels.desk.game
    driver = driver_of(game)
    if desk.mode == "replay":
        return [panels.offer(offer) for offer in replay.buttons(desk)]
    if desk.mode == "edit":
        undo = [panels.button("Undo", game.undo)] if game.step and not game._moment.actions else []
        return [
            *undo,
            panels.button("Done editing", partial(setattr, desk, "mode", "play"), primary=True),
        ]
    if driver.running:
        skip = panels.button("Skip", partial(setattr, driver, "hurried", True), primary=True)
        return [panels.button("Pause", driver.stop), skip] if computer_is_due(game) else [skip]
    if is_halted(game):
        return []
    if game.to_act in game.players:

        def play_on() -> None:
            game._branch()
            let_computer_play()

        return [panels.button("Let the computer play", play_on, primary=True)]
    after = [Offer("Replay", errand=partial(_enter, desk, "replay")), *desk.new_game]
    buttons = [panels.offer(offer) for offer in after] if game.result else []
    if desk.acting:
        # A board leaves the umpire's edits alone, or a lesson's position could be undone away.
        if game._moment.actions:
            buttons.append(panels.button("Undo", desk.undo, faint=bool(game._moment.barrier)))
        if game.step < game.last_step:
            buttons.append(panels.button("Redo", game.redo))
        if not desk.exercise:
            buttons.append(panels.offer(coaching.hint_button(desk)))
        if desk.controls.waiting:
            buttons.append(panels.button(desk.controls.next_label, desk.next_unit))
    return buttons + [panels.offer(offer) for offer in desk.controls.buttons]


def side_panel(panels: Panels) -> list[Json]:
    """Describe the upper panel: the game's own, or that of the mode in force."""
    desk, forced = panels.desk, driver_of(panels.desk.game).forced
    if desk.mode != "play":
        return panels.blocks(editor.panel(desk) if desk.mode == "edit" else replay.panel(desk))
    if not forced and not desk.memory.get("forcing"):
        return panels.blocks(desk.controls.panel)
    faces = [Offer(str(face), errand=partial(forced.append, face)) for face in range(1, 7)]
    clear = Offer("Stop forcing", errand=forced.clear, remember={"forcing": False})
    queued = Note(f"Next dice: {', '.join(map(str, forced)) or 'click them in order'}.", "warning")
    return panels.blocks([queued, Row([*faces, clear]), *desk.controls.panel])


def _enter(desk: Desk, mode: Literal["replay", "edit"]) -> None:
    driver_of(desk.game).stop()
    desk.mode, desk.replay_as, desk.selected = mode, desk.side, ()


def _what_if(desk: Desk) -> list[Offer]:
    secrets = desk.state.box.has_secrets and desk.side != UMPIRE
    past = desk.mode == "replay" and desk.game.step < desk.game.last_step
    warnings = ["Editing shows every secret."] * secrets + [_NEW_LINE] * past
    warning = " ".join([*warnings, "Go on?"]) if warnings else ""
    edit = Offer("Edit the position", errand=partial(_enter, desk, "edit"), confirm=warning)
    return [
        Offer("Replay the game", errand=partial(_enter, desk, "replay")),
        *([] if desk.exercise else [edit]),
        Offer("Force dice", remember={"forcing": True}),
        *desk.new_game,
    ]


def _save_tab(panels: Panels, download: Callable[[str], None]) -> list[Json]:
    items = [
        panels.button("Download", partial(download, "json"), primary=True),
        *([] if panels.desk.exercise else [panels.button("Upload", lambda: None, upload=True)]),
        panels.button("Download as a scenario", partial(download, "toml")),
    ]
    about = "A save holds the whole game, secrets too. On Binder it is the only copy that lasts."
    return [{"is": "row", "items": items}, *panels.blocks([Note(about, "faint")])]


def _sameness(event: Event) -> object:
    """Let a run of edits that read alike take one line of the log."""
    return event.text if event.kind == "edit" else id(event)


def log_tab(panels: Panels, small: bool) -> Json:
    """Describe the log: its latest lines, or on request all of them."""
    desk = panels.desk
    whole = bool(desk.memory.get("whole log"))
    events = desk.events(None) if whole else desk.recent[-_LOG_LINES:]
    if small:
        # The edits that set a lesson's position up are no part of its play.
        events = tuple(dropwhile(lambda event: event.kind == "edit", events))
    toggle = Offer(
        "Show only the latest" if whole else "Show the whole log", remember={"whole log": not whole}
    )
    return {
        "lines": [entry(next(run)) for _, run in groupby(events, _sameness)],
        "more": panels.offer(toggle) if len(events) >= _LOG_LINES else None,
        "colors": dict(desk.presenter.side_colors),
    }


def reference_tabs(panels: Panels) -> Json:
    """Describe the tabs that stay the same all through a game."""
    desk, rules = panels.desk, panels.desk.game._rules
    about = [Note("About", "title"), Note(f"{rules.title}. {rules.credit}")]
    return {
        "Tables": panels.blocks(desk.presenter.tables(desk.state.box)),
        "Rules": panels.blocks([*desk.presenter.summary(), *about]),
    }


def button_tabs(panels: Panels, download: Callable[[str], None]) -> Json:
    """Describe the last tabs, which hold the rarer buttons."""
    desk, game, presenter = panels.desk, panels.desk.game, panels.desk.presenter

    def switch(name: str) -> None:
        desk.overlays = tuple(n for n in presenter.overlays if (n in desk.overlays) != (n == name))

    items = [
        panels.button(title, partial(switch, name), chosen=name in desk.overlays)
        for name, title in presenter.overlays.items()
    ]
    offers = list(desk.controls.more)
    if desk.side in game.sides and not game.result and desk.mode == "play":
        concede = game.action("concede", choice=desk.side)
        offers.append(Offer("Concede", [concede], confirm="Give the game up?"))
    shown = [*panels.blocks([Note("Show on the map", "title")]), {"is": "row", "items": items}]
    return {
        "Save": _save_tab(panels, download),
        "More": [*panels.blocks([Row(_what_if(desk))]), *shown, *panels.blocks([Row(offers)])],
    }
