"""A replay as one web page, played by the board's own `motion.js`."""

import json
from html import escape
from importlib.resources import files

from hexnb.board.host import static
from hexnb.drawing.scene import Picture
from hexnb.drawing.svg import to_svg
from hexnb.engine.events import Event
from hexnb.export.recording import Recording, Stop
from hexnb.presenter.base import Sheet
from hexnb.presenter.cards import battle_json
from hexnb.presenter.motion import Json

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"


def to_html(recording: Recording) -> bytes:
    """Write the page. It loads nothing, and its policy has the browser hold it to that."""
    # No text of a user's can close the script if none of it holds a "<".
    data = json.dumps(_described(recording), separators=(",", ":")).replace("<", r"\u003c")
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(recording.title)}</title>
<style>{static("battle.css", "motion.css")}{_own("replay.css")}</style>
<body>
<noscript>This replay needs JavaScript.</noscript>
<script id="recording" type="application/json">{data}</script>
<script>{static("dom.js", "motion.js")}{_own("replay.js")}</script>
</html>
""".encode(errors="replace")


def _own(name: str) -> str:
    return (files("hexnb.export") / "static" / name).read_text(encoding="utf-8")


def _described(recording: Recording) -> Json:
    presenter, stops, colors = recording.presenter, recording.stops, recording.presenter.side_colors
    sheets = {sheet: n for n, sheet in enumerate(dict.fromkeys(stop.sheet for stop in stops))}

    def lines(stop: Stop) -> list[Json]:
        return [
            {
                "text": event.text,
                "dice": _dice(event),
                "color": colors.get(event.side or ""),
            }
            for event in stop.events
            if event.text != stop.result
        ]

    def card(stop: Stop) -> Json | None:
        # Of a volley, as on the board, the first shot's.
        fight = next((e for e in stop.events if e.kind in presenter.fights and e.path), None)
        if fight and (battle := presenter.battle(stop.before, fight)):
            return {**battle_json(battle, recording.pictures), "dice": _dice(fight)}
        return None

    # Before the faces are listed, since a card may name more.
    told = [
        {
            **{"turn": stop.turn, "heading": stop.heading, "score": stop.score},
            **{"result": stop.result, "events": lines(stop), "card": card(stop)},
            **{"motion": stop.motion, "sheet": sheets[stop.sheet]},
        }
        for stop in stops
    ]
    return {
        "title": recording.title,
        "viewer": recording.viewer,
        "goal": recording.goal,
        "sides": [{"name": presenter.side_labels[s], "color": colors[s]} for s in recording.sides],
        "faces": {**recording.pictures, **{f"sheet-{n}": _terrain(s) for s, n in sheets.items()}},
        "sheets": [
            {"bounds": s.bounds, "area": recording.area(s), "background": s.background}
            for s in sheets
        ],
        "stops": told,
    }


def _dice(event: Event) -> list[Json]:
    return [{"value": roll.value, "forced": roll.forced} for roll in event.dice]


def _terrain(sheet: Sheet) -> str:
    return to_svg(Picture(sheet.bounds, sheet.background, sheet.shapes), 50)
