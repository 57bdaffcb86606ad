"""A folder of handed-in saves, as one table."""

import warnings
from typing import TYPE_CHECKING, Any

from hexnb.classroom.changes import changed_options, overridden_values
from hexnb.classroom.uploads import Upload, handed_in
from hexnb.engine.errors import InvalidFile
from hexnb.engine.words import counted
from hexnb.files.spreadsheet import as_frame, inert
from hexnb.session import storage
from hexnb.session.game import Game, table_of
from hexnb.session.starting import resume

if TYPE_CHECKING:
    import pandas as pd

# Types that allow a gap, since a file that cannot be read has only its name and its problem.
_BEFORE_SCORES = {
    **{"file": "string", "problem": "string", "game": "string", "scenario": "string"},
    **{"turn": "Int64", "finished": "boolean", "winners": "string"},
}
_AFTER_SCORES = {
    **{"computer": "string", "steps": "Int64", "lines": "Int64", "edits": "Int64"},
    **{"forced_dice": "Int64", "changed_rules": "string", "seed": "string"},
}


def tabulate(folder: storage.FileName) -> "pd.DataFrame":
    """Give a row for each game in a folder or a zip. `problem` says why one was not read."""
    reports = [{"file": up.name, **row} for up in handed_in(folder) for row in _reports(up)]
    rows = sorted(reports, key=lambda row: row["file"].casefold())
    if unread := [inert(row["file"]) for row in rows if row["problem"]]:
        told = f"Could not read {counted(len(unread), 'file')}: {', '.join(unread)}."
        warnings.warn(f"{told} The column 'problem' says why.", stacklevel=2)
    elif not rows:
        warnings.warn(f"There are no files in {str(folder)!r}.", stacklevel=2)
    scores = {key: "Float64" for row in rows for key in row if key.startswith("score_")}
    return as_frame(rows, _BEFORE_SCORES | scores | _AFTER_SCORES)


def _reports(upload: Upload) -> list[dict[str, Any]]:
    if upload.problem:
        return [{"problem": upload.problem}]
    try:
        found = storage.read_hand_in(upload.raw)
        if found and not found.games:
            return [{"problem": "It has exercises and no games. hexnb.grade judges those."}]
        saves = [*map(storage.handed_in_game, found.games)] if found else []
        games = map(resume, saves or [storage.read_save(upload.raw, upload.name)])
        return [{"problem": "", **facts(game)} for game in games]
    except InvalidFile as error:
        return [{"problem": str(error)}]


def facts(game: Game) -> dict[str, Any]:
    """Go to the end of the line on show, and say how the game stands there."""
    game.step = game.last_step  # It may have been downloaded in the middle of a replay.
    result, log, now = game.result, game.log, table_of(game).position()
    setup = now.state.setup
    changes = [*changed_options(now.rules, setup), *overridden_values(setup)]
    changes += [f"house rule {label.name}" for label in (setup.house.labels if setup.house else ())]
    return {
        "game": game.scenario.game,
        "scenario": game.scenario.title,
        "turn": game.turn,
        "finished": bool(result and result.finished),
        "winners": "+".join(result.winners) if result else "",
        **{f"score_{side}": float(points) for side, points in game.score.items()},
        "computer": ", ".join(f"{side} {player}" for side, player in game.players.items()),
        "steps": game.step,
        "lines": len(game.lines),
        "edits": sum(event.kind == "edit" for event in log),
        "forced_dice": sum(roll.forced for event in log for roll in event.dice),
        "changed_rules": ", ".join(changes),
        "seed": str(game.seed),
    }
