"""A working folder through an upgrade."""

import json
import os
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from hexnb.files import upkeep
from hexnb.files.upkeep import MANIFEST, REPLACED, Upkeep, keep_up

LESSON, GUIDE = "tutorials/lesson.ipynb", "docs/guide.md"
FROZEN = Path(__file__).parents[1] / "fixtures/folder-1"


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Give a function that installs a small release, whose files all hold its number."""
    source = tmp_path / "source"
    monkeypatch.setattr(upkeep, "bundled", lambda: source)

    def install(number, guide=None, **metadata):
        for name in (LESSON, GUIDE):
            (source / name).parent.mkdir(parents=True, exist_ok=True)
        cells = [new_markdown_cell("# A lesson"), new_code_cell(f"{number}", metadata=metadata)]
        nbformat.write(new_notebook(cells=cells), source / LESSON)
        (source / GUIDE).write_text(guide or f"Guide {number}")
        return source

    return install


@pytest.fixture
def folder(tmp_path, release):
    release(1)
    assert keep_up(tmp_path / "mine") == Upkeep(new=[LESSON, GUIDE])
    return tmp_path / "mine"


def change(folder, how):
    notebook = nbformat.read(folder / LESSON, as_version=4)
    how(notebook.cells)
    nbformat.write(notebook, folder / LESSON)
    return (folder / LESSON).read_bytes()


def run(cells):
    cells[1].outputs, cells[1].execution_count = [new_output("stream", text="1")], 1
    cells[1].metadata.update(scrolled=True, tags=[])
    cells.append(new_code_cell())


def test_a_notebook_that_was_only_run_stays_until_an_upgrade_and_is_then_kept_aside(
    folder, release
):
    ran = change(folder, run)
    assert (keep_up(folder), (folder / LESSON).read_bytes()) == (Upkeep(), ran)
    source = release(2)
    assert keep_up(folder) == Upkeep(refreshed=[LESSON, GUIDE])
    assert (folder / LESSON).read_bytes() == (source / LESSON).read_bytes()
    assert (folder / REPLACED / LESSON).read_bytes() == ran
    assert keep_up(folder) == Upkeep()


def test_an_upgrade_that_only_folds_a_cell_arrives_too(folder, release):
    release(1, jupyter={"source_hidden": True})
    assert keep_up(folder) == Upkeep(refreshed=[LESSON])


@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells[1].update(source="1 "),
        lambda cells: cells.append(new_markdown_cell("My notes")),
        lambda cells: cells.pop(),
        lambda cells: cells.reverse(),
        lambda cells: cells[1].metadata.update(nbgrader={"solution": True}),
        lambda cells: cells[1].metadata.update(tags=["mine"]),
        lambda cells: cells[0].update(attachments={"a.png": {"image/png": "AA=="}}),
    ],
)
def test_an_edit_outlasts_every_upgrade_and_is_named_only_once_out_of_date(folder, release, edit):
    given, edited = (folder / LESSON).read_bytes(), change(folder, edit)
    assert keep_up(folder) == Upkeep()
    for number in (2, 3):
        release(number)
        assert keep_up(folder) == Upkeep(refreshed=[GUIDE], left=[LESSON])
        assert (folder / LESSON).read_bytes() == edited
    (folder / LESSON).write_bytes(given)
    assert keep_up(folder) == Upkeep(refreshed=[LESSON])


@pytest.mark.parametrize("spoiled", [b"", b"\xff", b"[]", b'{"cells": [1]}', b'{"cells": [{}]}'])
def test_a_notebook_that_cannot_be_read_is_left(folder, release, spoiled):
    (folder / LESSON).write_bytes(spoiled)
    release(2)
    assert (keep_up(folder).left, (folder / LESSON).read_bytes()) == ([LESSON], spoiled)


@pytest.mark.skipif(os.name != "posix", reason="Windows has other links.")
def test_a_link_and_a_protected_file_are_left(folder, release, tmp_path, monkeypatch):
    shared = (folder / GUIDE).rename(tmp_path / "shared.md")
    (folder / GUIDE).symlink_to(shared)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # No mode would stop root.
    release(2)
    assert (keep_up(folder), shared.read_text()) == (Upkeep(left=[LESSON, GUIDE]), "Guide 1")


@pytest.mark.parametrize("spoiled", ["", "[]", '{"format": "x"}', '{"format": 1, "files": [1]}'])
def test_with_a_spoiled_manifest_only_what_is_recognized_is_adopted(folder, release, spoiled):
    (folder / MANIFEST).write_text(spoiled)
    (folder / GUIDE).write_text("Mine")
    assert keep_up(folder) == Upkeep(left=[GUIDE])
    release(2)
    assert keep_up(folder) == Upkeep(refreshed=[LESSON], left=[GUIDE])


def test_a_later_versions_folder_only_gets_what_it_lacks(folder, release):
    (folder / MANIFEST).write_text('{"format": 2}')
    (folder / GUIDE).unlink()
    release(2)
    assert keep_up(folder) == Upkeep(new=[GUIDE])
    assert json.loads((folder / MANIFEST).read_text()) == {"format": 2}


def test_a_folder_with_the_first_manifest_is_still_understood(tmp_path, release):
    folder = shutil.copytree(FROZEN, tmp_path / "mine")
    release(2)
    assert keep_up(folder) == Upkeep(refreshed=[LESSON], left=[GUIDE])


def test_the_source_is_no_working_folder(release):
    source = release(1, "[Out](../README.md)")
    assert keep_up(source) == Upkeep() and not (source / MANIFEST).exists()


def test_a_guides_links_are_made_to_work_in_the_folder(tmp_path, release):
    same = "## Why `so`?\n[a](../tutorials/lesson.ipynb) [b](https://a.b#c)\n```\nf[0](x)\n```\n"
    release(1, same + "[in](#why-so) [two\nlines](guide.md#why-so) [out](../README.md#top)")
    keep_up(tmp_path / "mine")
    mended = "[in](#Why-so?) [two\nlines](guide.md#Why-so?) out"
    assert (tmp_path / "mine" / GUIDE).read_text() == same + mended
