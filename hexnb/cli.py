"""The `hexnb` command: copy the notebooks into a working folder, and open JupyterLab there."""

import os
import signal
import sqlite3
import subprocess
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from hexnb import __version__
from hexnb.analysis.command import simulate_command, tournament_command
from hexnb.engine.words import counted
from hexnb.files.upkeep import Upkeep, keep_up, shipped_files
from hexnb.room.command import host_command

DEFAULT_FOLDER = "hexnb-games"
START = "notebooks/start.ipynb"
# Defaults for JupyterLab: ask nothing about news, open a guide as a page and not as its source, and
# say why if Play is pressed before the kernel has started, where it would do nothing in silence.
DEFAULTS = Path(__file__).parent / "jupyter"
USAGE = f"""\
usage: hexnb [FOLDER] [JUPYTERLAB OPTIONS]
       hexnb host GAME [OPTIONS]        (see: hexnb host --help)
       hexnb simulate GAME [OPTIONS]    (see: hexnb simulate --help)
       hexnb tournament GAME PLAYER ... [OPTIONS]

Copy the notebooks, lessons and guides into FOLDER (default: ./{DEFAULT_FOLDER}) and open JupyterLab
on the start page. After an upgrade, the files that you never changed are brought up to date.
One that you changed is never replaced; delete it to get a fresh copy.
All other arguments, such as --no-browser or --port=9000, go to JupyterLab."""


def report(folder: Path, done: Upkeep) -> str:
    """Say what was done in the folder."""
    refreshed = f", {len(done.refreshed)} brought up to date" if done.refreshed else ""
    lines = [f"hexnb: working in {folder} ({counted(len(done.new), 'new file')}{refreshed})."]
    if done.left:
        lines.append(
            "hexnb: left as they are, since you changed or protected them. "
            "Rename or delete one to get the current version:"
        )
    return "\n".join([*lines, *(f"  {name}" for name in done.left)])


def trust_notebooks() -> None:
    """Do as `jupyter trust` does, so that JupyterLab lets Play and each lesson's button run cells.

    It is the shipped text that is signed, so a copy that anyone has changed gains nothing.
    """
    # If this fails, JupyterLab only asks first.
    with suppress(OSError, sqlite3.Error):
        notary = NotebookNotary()
        with closing(notary.store):
            for name, raw in shipped_files().items():
                if name.endswith(".ipynb"):
                    notary.sign(nbformat.reads(raw.decode(), as_version=4))


def lab_command(folder: Path, options: Sequence[str]) -> list[str]:
    """Build the command that opens JupyterLab on the start page."""
    command = [sys.executable, "-m", "jupyterlab"]
    settings = {
        "--ServerApp.root_dir": folder,
        # This is JupyterLab's simple interface, which opens with the file browser shut.
        "--LabApp.default_url": f"/doc/tree/{START}",
        # The layout is kept apart from that of the user's other work.
        "--LabApp.workspaces_dir": folder / ".workspaces",
    }
    given = {option.partition("=")[0] for option in options}
    return [*command, *(f"{k}={v}" for k, v in settings.items() if k not in given), *options]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        return _run(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return 130


def _run(options: list[str]) -> int:
    if options[:1] == ["host"]:
        return host_command(options[1:])
    if options[:1] == ["simulate"]:
        return simulate_command(options[1:])
    if options[:1] == ["tournament"]:
        return tournament_command(options[1:])
    if {"-h", "--help", "--version"} & set(options):
        print(f"hexnb {__version__}" if "--version" in options else USAGE)
        return 0
    name = options.pop(0) if options and not options[0].startswith("-") else DEFAULT_FOLDER
    folder = Path(name).expanduser().resolve()
    try:
        done = keep_up(folder)
    except OSError as error:
        print(f"hexnb: cannot put the notebooks in {folder}: {error.strerror}.", file=sys.stderr)
        return 1
    print(report(folder, done), flush=True)
    trust_notebooks()
    paths = filter(None, (os.environ.get("JUPYTER_CONFIG_PATH"), str(DEFAULTS)))
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(paths)
    command = lab_command(folder, options)
    if os.name == "posix":
        # JupyterLab takes over this process, and with it Ctrl+C.
        os.execv(command[0], command)
    # Ctrl+C reaches both processes. JupyterLab answers it, and this one only waits.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command)
    finally:
        signal.signal(signal.SIGINT, before)
