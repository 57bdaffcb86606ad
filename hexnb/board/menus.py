"""The buttons and tabs that every game's board has."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hexnb.board import authoring, coaching, editor, replay
from hexnb.board.buttons import Json
from hexnb.board.panels import Panels
from hexnb.board.session import BoardSession
from hexnb.engine.actions import Action
from hexnb.engine.history import Moment
from hexnb.presenter.common import house_notes
from hexnb.presenter.controls import Note, Offer, Row
from hexnb.session.rights import Right
from hexnb.session.table import UMPIRE
from hexnb.session.timeline import Timeline


def main_buttons(
    panels: Panels, let_computer_play: Callable[[], None], download: Callable[[str], None]
) -> list[Json]:
    """Describe the buttons beside the prompt."""
    session, add = panels.session, panels.buttons.add
    seat, driver, timeline = session.seat, session.driver, session.table.timeline
    if session.mode == "replay":
        return [panels.offer(offer) for offer in replay.buttons(session)]
    if session.mode == "edit":
        # Leaving a text box changes the game, just before the click that left it arrives.
        edits = [
            add("Download the file", partial(download, "toml"), timeless=True),
            add("Done editing", partial(editor.close, session), timeless=True, primary=True),
        ]
        if onward := authoring.next_step(session):
            edits = [{**edits[-1], "primary": False}, panels.offer(onward)]
        undo = editor.undo(session)
        return [add("Undo", undo, role="undo"), *edits] if undo else edits
    if not session.home.may(Right.PLAY):
        return []
    if driver.running:
        hurry = partial(setattr, driver, "hurried", True)
        skip = add("Skip", hurry, timeless=True, primary=True, role="skip")
        # A room is paused as a whole.
        return (
            [skip]
            if driver.loop
            else [add("Pause", driver.stop, timeless=True, role="pause"), skip]
        )
    if session.table.halted:
        return []
    if session.to_act in session.table.players and seat.may(Right.REWIND):

        def play_on() -> None:
            if timeline.now is not timeline.tip:
                seat.replay(Timeline.branched)
            let_computer_play()

        return [add("Let the computer play", play_on, primary=True)]
    buttons: list[Json] = []
    if timeline.now.state.result:
        show = partial(setattr, session, "sees_result", True)
        buttons += [] if session.table.exercise else [add("Show the result", show)]
        buttons += map(panels.offer, session.new_game)
    if session.acting:
        # A board leaves the umpire's edits alone, or a lesson's position could be undone away.
        if timeline.now.actions:
            buttons.append(add("Undo", session.undo, role="undo", faint=bool(timeline.now.barrier)))
        if timeline.now is not timeline.tip:
            buttons.append(add("Redo", seat.redo, role="redo"))
        if session.controls.waiting:
            buttons.append(add(session.controls.next_label, session.next_unit, role="next"))
    # Last, where it stays under the pointer from one hint to the next.
    hint = [coaching.hint_button(session)] if session.acting and session.may_hint else []
    offers = [*session.controls.buttons, *hint]
    if session.table.exercise:  # Its main button is Check.
        offers = [replace(o, primary=False, role="main") if o.primary else o for o in offers]
    return [*buttons, *map(panels.offer, offers)]


def looking_back(panels: Panels, enemy: list[Moment]) -> list[Json]:
    """Describe the buttons under the map that show the past."""
    session = panels.session
    if session.mode != "play" or session.curtain:
        return []
    watch = partial(setattr, session, "to_show", enemy)
    again = panels.buttons.add("Watch again", watch, timeless=True, disabled=not enemy)
    return [again, *map(panels.offer, replay.offer(session))]


def side_panel(panels: Panels) -> list[Json]:
    """Describe the upper panel: the game's own, or that of the mode in force."""
    session = panels.session
    seat, forced = session.seat, session.table.queued_dice
    if session.mode != "play":
        return panels.blocks((editor if session.mode == "edit" else replay).panel(session))
    blocks = [*session.invitation(False), *panels.game_panel()]
    if not seat.may(Right.FORCE_DICE) or not (forced or session.memory.get("forcing")):
        return panels.blocks(blocks)
    faces = [Offer(str(n), callback=partial(seat.force, [*forced, n])) for n in range(1, 7)]
    clear = Offer("Stop forcing", callback=partial(seat.force, []), remember={"forcing": False})
    queued = Note(f"Next dice: {', '.join(map(str, forced)) or 'click them in order'}.", "warning")
    return panels.blocks([queued, Row([*faces, clear]), *blocks])


def _what_if(session: BoardSession) -> list[Offer]:
    offers, timeline = [], session.timeline
    if session.seat.may(Right.EDIT | Right.LOOK_AS_ANOTHER_SIDE):
        warnings = []
        if session.state.setup.has_secrets and session.side != UMPIRE:
            warnings.append("Editing shows every secret.")
        if session.mode == "replay" and timeline.now is not timeline.tip:
            warnings.append(replay.NEW_LINE)
        warning = " ".join([*warnings, "Go on?"]) if warnings else ""
        edit = partial(session.enter, "edit")
        offers.append(Offer("Edit the position", callback=edit, confirm=warning))
    if session.seat.may(Right.FORCE_DICE):
        offers.append(Offer("Force dice", remember={"forcing": True}))
    return offers + session.new_game


def _save_tab(panels: Panels, download: Callable[[str], None]) -> list[Json]:
    seat, recorder, add = panels.session.seat, panels.session.table.recorder, panels.buttons.add
    if not seat.may(Right.SAVE):
        return panels.blocks([Note("A save holds every secret, so this seat cannot have one.")])
    items = [
        add("Download", partial(download, "json"), timeless=True, primary=True),
        *([add("Upload", lambda: None, role="upload")] if seat.may(Right.EDIT) else []),
        add("Download as a scenario", partial(download, "toml")),
    ]
    about = "A save holds the whole game, secrets too. On Binder it is the only copy that lasts."
    problem = [Note(recorder.problem, "warning")] if recorder and recorder.problem else []
    return [{"is": "row", "items": items}, *panels.blocks([*problem, Note(about, "faint")])]


def reference_tabs(panels: Panels) -> Json:
    """Describe the tabs that stay the same all through a game."""
    session, rules = panels.session, panels.session.rules
    scenario = session.state.setup.scenario
    title = session.table.definition.title(session.state.setup)
    goal = [Note(scenario.title, "title"), Note(scenario.about)] if scenario.about else []
    about = [Note("About", "title"), Note(f"{title}. {rules.credit}")]
    return {
        "Tables": panels.blocks(session.presenter.tables(session.state.setup)),
        "Rules": panels.blocks(
            [
                *goal,
                *house_notes(session.state.setup),
                *session.table.definition.summary(session.state.setup),
                *about,
            ]
        ),
    }


def button_tabs(panels: Panels, download: Callable[[str], None]) -> Json:
    """Describe the last tabs, which hold the rarer buttons."""
    session, titles = panels.session, panels.session.overlay_titles

    def switch(name: str) -> None:
        session.overlays = tuple(n for n in titles if (n in session.overlays) != (n == name))

    items = [
        panels.buttons.add(title, partial(switch, name), chosen=name in session.overlays)
        for name, title in titles.items()
    ]
    offers = list(session.controls.more)
    plays = session.side in session.state.setup.sides and session.seat.may(Right.PLAY)
    if plays and session.to_act and session.mode == "play":
        concede = Action("concede", choice=session.side)
        loser = session.presenter.side_labels[session.side or ""]
        offers.append(Offer("Concede", [concede], confirm=f"{loser} will lose. Give the game up?"))
    shown = [*panels.blocks([Note("Show on the map", "title")]), {"is": "row", "items": items}]
    return {
        "Save": _save_tab(panels, download),
        "More": [
            *panels.blocks([Row(_what_if(session)), *session.invitation(True)]),
            *shown,
            *panels.blocks([Row(offers)]),
        ],
    }
