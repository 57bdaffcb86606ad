"""The buttons and tabs that every game's board has."""

from collections.abc import Callable
from functools import partial
from itertools import dropwhile, groupby
from typing import Literal

from hexnb.board import coaching, editor, replay
from hexnb.board.driver import computer_is_due, driver_of, is_halted
from hexnb.board.panels import Json, Panels, entry
from hexnb.board.session import BoardSession
from hexnb.engine.events import Event
from hexnb.presenter.controls import Note, Offer, Row
from hexnb.registry import definition_of
from hexnb.session.game import UMPIRE

_LOG_LINES = 30
_NEW_LINE = "You will play on from this earlier position. Replay keeps the game as it was."
# These stay good however far the game has moved on since they were drawn.
NEVER_STALE = ("Skip", "Pause", "Back", "Forward", "Download", "Check", "Reset")


def main_buttons(panels: Panels, let_computer_play: Callable[[], None]) -> list[Json]:
    """Describe the buttons beside the prompt."""
    session, game = panels.session, panels.session.game
    driver = driver_of(game)
    if session.mode == "replay":
        return [panels.offer(offer) for offer in replay.buttons(session)]
    if session.mode == "edit":
        undo = [panels.button("Undo", game.undo)] if game.step and not game._moment.actions else []
        return [
            *undo,
            panels.button("Done editing", partial(setattr, session, "mode", "play"), primary=True),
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
    after = [Offer("Replay", callback=partial(_enter, session, "replay")), *session.new_game]
    buttons = [panels.offer(offer) for offer in after] if game.result else []
    if session.acting:
        # A board leaves the umpire's edits alone, or a lesson's position could be undone away.
        if game._moment.actions:
            buttons.append(panels.button("Undo", session.undo, faint=bool(game._moment.barrier)))
        if game.step < game.last_step:
            buttons.append(panels.button("Redo", game.redo))
        if not session.exercise:
            buttons.append(panels.offer(coaching.hint_button(session)))
        if session.controls.waiting:
            buttons.append(panels.button(session.controls.next_label, session.next_unit))
    return buttons + [panels.offer(offer) for offer in session.controls.buttons]


def side_panel(panels: Panels) -> list[Json]:
    """Describe the upper panel: the game's own, or that of the mode in force."""
    session, forced = panels.session, driver_of(panels.session.game).forced
    if session.mode != "play":
        return panels.blocks(
            editor.panel(session) if session.mode == "edit" else replay.panel(session)
        )
    if not forced and not session.memory.get("forcing"):
        return panels.blocks(session.controls.panel)
    faces = [Offer(str(face), callback=partial(forced.append, face)) for face in range(1, 7)]
    clear = Offer("Stop forcing", callback=forced.clear, remember={"forcing": False})
    queued = Note(f"Next dice: {', '.join(map(str, forced)) or 'click them in order'}.", "warning")
    return panels.blocks([queued, Row([*faces, clear]), *session.controls.panel])


def _enter(session: BoardSession, mode: Literal["replay", "edit"]) -> None:
    driver_of(session.game).stop()
    session.mode, session.replay_as, session.selected = mode, session.side, ()


def _what_if(session: BoardSession) -> list[Offer]:
    secrets = session.state.setup.has_secrets and session.side != UMPIRE
    past = session.mode == "replay" and session.game.step < session.game.last_step
    warnings = ["Editing shows every secret."] * secrets + [_NEW_LINE] * past
    warning = " ".join([*warnings, "Go on?"]) if warnings else ""
    edit = Offer("Edit the position", callback=partial(_enter, session, "edit"), confirm=warning)
    return [
        Offer("Replay the game", callback=partial(_enter, session, "replay")),
        *([] if session.exercise else [edit]),
        Offer("Force dice", remember={"forcing": True}),
        *session.new_game,
    ]


def _save_tab(panels: Panels, download: Callable[[str], None]) -> list[Json]:
    items = [
        panels.button("Download", partial(download, "json"), primary=True),
        *([] if panels.session.exercise else [panels.button("Upload", lambda: None, upload=True)]),
        panels.button("Download as a scenario", partial(download, "toml")),
    ]
    about = "A save holds the whole game, secrets too. On Binder it is the only copy that lasts."
    return [{"is": "row", "items": items}, *panels.blocks([Note(about, "faint")])]


def _sameness(event: Event) -> object:
    """Let a run of edits that read alike take one line of the log."""
    return event.text if event.kind == "edit" else id(event)


def log_tab(panels: Panels, small: bool) -> Json:
    """Describe the log: its latest lines, or on request all of them."""
    session = panels.session
    whole = bool(session.memory.get("whole log"))
    events = session.events(None) if whole else session.recent[-_LOG_LINES:]
    if small:
        # The edits that set a lesson's position up are no part of its play.
        events = tuple(dropwhile(lambda event: event.kind == "edit", events))
    toggle = Offer(
        "Show only the latest" if whole else "Show the whole log", remember={"whole log": not whole}
    )
    return {
        "lines": [entry(next(run)) for _, run in groupby(events, _sameness)],
        "more": panels.offer(toggle) if len(events) >= _LOG_LINES else None,
        "colors": dict(session.presenter.side_colors),
    }


def reference_tabs(panels: Panels) -> Json:
    """Describe the tabs that stay the same all through a game."""
    session, rules = panels.session, panels.session.game._rules
    about = [Note("About", "title"), Note(f"{rules.title}. {rules.credit}")]
    return {
        "Tables": panels.blocks(session.presenter.tables(session.state.setup)),
        "Rules": panels.blocks([*definition_of(rules.name).summary(), *about]),
    }


def button_tabs(panels: Panels, download: Callable[[str], None]) -> Json:
    """Describe the last tabs, which hold the rarer buttons."""
    session, game, presenter = panels.session, panels.session.game, panels.session.presenter

    def switch(name: str) -> None:
        session.overlays = tuple(
            n for n in presenter.overlays if (n in session.overlays) != (n == name)
        )

    items = [
        panels.button(title, partial(switch, name), chosen=name in session.overlays)
        for name, title in presenter.overlays.items()
    ]
    offers = list(session.controls.more)
    if session.side in game.sides and not game.result and session.mode == "play":
        concede = game.action("concede", choice=session.side)
        offers.append(Offer("Concede", [concede], confirm="Give the game up?"))
    shown = [*panels.blocks([Note("Show on the map", "title")]), {"is": "row", "items": items}]
    return {
        "Save": _save_tab(panels, download),
        "More": [*panels.blocks([Row(_what_if(session))]), *shown, *panels.blocks([Row(offers)])],
    }
