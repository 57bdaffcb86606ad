"""Fills a working folder with the shipped notebooks and guides, and keeps them up to date."""

import json
import os
import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from hexnb.files.shipped import bundled
from hexnb.files.writing import write_whole

MANIFEST = ".hexnb/manifest.json"
REPLACED = ".hexnb/replaced"
_FORMAT = 1
# The `gist` of every file that was shipped before folders had a manifest. It never changes.
_UNLISTED = Path(__file__).with_name("unlisted.txt")
_FOR_DEVELOPERS = "docs/architecture.md"
_FENCE = r"^```.*?^```$"
_LINK = re.compile(rf"{_FENCE}|\[([^][]*)\]\(([^():\s#]*)(?:#([^()\s]*))?\)", re.M | re.S)


@dataclass
class Upkeep:
    """What was done in a folder. `left` has the files that are out of date, yet not touched."""

    new: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)


def shipped_files() -> dict[str, bytes]:
    """Give all that a working folder starts with, by its path there."""
    source, found = bundled(), {}
    for pattern in ("notebooks/**/*.*", "tutorials/**/*.*", "docs/*.md"):
        for path in sorted(source.glob(pattern)):
            name = path.relative_to(source).as_posix()
            if path.is_file() and "/." not in name and name != _FOR_DEVELOPERS:
                found[name] = path.read_bytes()
    return {n: _relinked(n, found) if n.endswith(".md") else raw for n, raw in found.items()}


def _relinked(page: str, files: dict[str, bytes]) -> bytes:
    """Spell a page's anchors as JupyterLab does, and unlink what only the source has."""

    def mend(link: re.Match[str]) -> str:
        words, file, anchor = link.groups()
        if words is None:
            return link[0]
        target = posixpath.normpath(posixpath.join(page, "..", file)) if file else page
        if target not in files:
            return words
        if anchor and target.endswith(".md"):
            return f"[{words}]({file}#{_anchors(files[target].decode()).get(anchor, anchor)})"
        return link[0]

    return _LINK.sub(mend, files[page].decode()).encode()


def _anchors(text: str) -> dict[str, str]:
    """Map GitHub's name for each heading to JupyterLab's, which keeps capitals and punctuation."""
    headings = re.findall(r"^#+ (.+?)\r?$", re.sub(_FENCE, "", text, flags=re.M | re.S), re.M)
    names = (heading.replace("`", "").replace(" ", "-") for heading in headings)
    return {re.sub(r"[^\w-]", "", name.lower()): name for name in names}


def gist(name: str, raw: bytes) -> str:
    """Hash what a person could have written in a file. Running a notebook does not change it."""
    if name.endswith(".ipynb"):
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            cells = [
                [cell["cell_type"], text, cell.get("attachments") or None]
                + [cell["metadata"].get(key) or None for key in ("tags", "nbgrader")]
                for cell in json.loads(raw)["cells"]
                # Shift+Enter in the last cell adds an empty one.
                if (text := "".join(cell["source"]))
            ]
            raw = json.dumps(cells, sort_keys=True).encode()
    return _hashed(f"{name}\0".encode() + raw)


def _hashed(raw: bytes) -> str:
    return sha256(raw).hexdigest()[:20]


def _read_manifest(path: Path) -> dict[str, dict[str, str]] | None:
    """Give what was put in the folder: nothing if that is lost, or None if a later hexnb did."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > _FORMAT:
            return None
        return {n: {k: e[k] for k in ("bytes", "gist")} for n, e in stored["files"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}


def keep_up(folder: Path) -> Upkeep:
    """Copy in what a folder lacks, and bring up to date what its user has never changed."""
    done = Upkeep()
    if folder.resolve() == bundled().resolve():
        return done
    before = _read_manifest(folder / MANIFEST)
    given, unlisted = dict(before or {}), _UNLISTED.read_text(encoding="ascii").split()
    for name, raw in shipped_files().items():
        target, entry = folder / name, {"bytes": _hashed(raw), "gist": gist(name, raw)}
        if not os.path.lexists(target):
            _put(target, raw)
            done.new.append(name)
        elif before is None or given.get(name) == entry:
            continue
        elif (theirs := _contents(target)) != raw:
            # Once a file is listed, going back to an older text is an edit like any other.
            ours = [entry["gist"], *([given[name]["gist"]] if name in given else unlisted)]
            if theirs is None or gist(name, theirs) not in ours:
                done.left.append(name)
                continue
            try:
                # A notebook's outputs may have taken long to get.
                _put(folder / REPLACED / name, theirs)
                _put(target, raw)
            except OSError:
                done.left.append(name)
                continue
            done.refreshed.append(name)
        given[name] = entry
    if before is not None and given != before:
        # Without it, a later upgrade only leaves more files alone.
        with suppress(OSError):
            text = json.dumps({"format": _FORMAT, "files": given}, indent=1)
            _put(folder / MANIFEST, f"{text}\n".encode())
    return done


def _contents(path: Path) -> bytes | None:
    """Read a plain file. A link is its user's doing, and may lead to another person's file."""
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            return path.read_bytes()
    return None


def _put(path: Path, raw: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Whole or not at all, so that an interrupted copy is not mistaken for a user's edit.
    write_whole(path, raw)
