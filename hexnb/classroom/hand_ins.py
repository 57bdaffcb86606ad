"""A folder of handed-in saves, as one table."""

import re
import warnings
from typing import TYPE_CHECKING, Any

from hexnb.classroom.changes import changed_options, overridden_values
from hexnb.classroom.uploads import Upload, in_file, in_folder, is_zip
from hexnb.engine.errors import HexnbError, InvalidFile
from hexnb.engine.words import counted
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
# Where a spreadsheet would see a formula. In much of Europe it starts a cell at each semicolon.
_FORMULA = re.compile('(^|;)(?=[ "]*[=+@\uff1d\uff0b\uff0d\uff20-])')


def tabulate(folder: storage.FileName) -> "pd.DataFrame":
    """Give a row for each file in a folder or a zip. `problem` says why one was not read."""
    import pandas as pd

    root = storage.as_path(folder)
    if root.is_dir():
        found = in_folder(root)
    elif root.is_file() and is_zip(root.name):
        found = in_file(root, root.name)
    else:
        raise HexnbError(f"There is no folder or zip {str(root)!r}.")
    reports = [{"file": upload.name, **_report(upload)} for upload in found]
    rows = [
        {key: _inert(value) if isinstance(value, str) else value for key, value in row.items()}
        for row in sorted(reports, key=lambda row: row["file"].casefold())
    ]
    if unread := [row["file"] for row in rows if row["problem"]]:
        told = f"Could not read {counted(len(unread), 'file')}: {', '.join(unread)}."
        warnings.warn(f"{told} The column 'problem' says why.", stacklevel=2)
    elif not rows:
        warnings.warn(f"There are no files in {str(root)!r}.", stacklevel=2)
    scores = {key: "Float64" for row in rows for key in row if key.startswith("score_")}
    types = _BEFORE_SCORES | scores | _AFTER_SCORES
    return pd.DataFrame(
        {key: pd.Series([row.get(key) for row in rows], dtype=kind) for key, kind in types.items()}
    )


def _report(upload: Upload) -> dict[str, Any]:
    if upload.problem:
        return {"problem": upload.problem}
    try:
        game = resume(storage.read_save(upload.raw, upload.name))
    except InvalidFile as error:
        return {"problem": str(error)}
    game.step = game.last_step  # It may have been downloaded in the middle of a replay.
    return {"problem": "", **_facts(game)}


def _facts(game: Game) -> dict[str, Any]:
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


def _inert(text: str) -> str:
    """Keep a student's text to one line, and from being run by a spreadsheet."""
    return _FORMULA.sub(r"\1'", "".join(c if c.isprintable() else " " for c in text))
