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
from hexnb.analysis.command import simulate_command
from hexnb.files.shipped import bundled
from hexnb.files.writing import write_whole

DEFAULT_FOLDER = "hexnb-games"
START = "notebooks/start.ipynb"
# Defaults for JupyterLab: ask nothing about news, and say why if Play is pressed before the kernel
# has started, where it would otherwise do nothing in silence.
DEFAULTS = Path(__file__).parent / "jupyter"
USAGE = f"""\
usage: hexnb [FOLDER] [JUPYTERLAB OPTIONS]
       hexnb simulate GAME [OPTIONS]    (see: hexnb simulate --help)

Copy the notebooks and tutorials into FOLDER (default: ./{DEFAULT_FOLDER}) and open JupyterLab on
the start page. A file that is already there is never replaced; delete it to get a fresh copy.
All other arguments, such as --no-browser or --port=9000, go to JupyterLab."""


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy in whatever the folder lacks, and list it."""
    source, copied = bundled(), []
    for path in sorted([*source.glob("notebooks/**/*.*"), *source.glob("tutorials/**/*.*")]):
        relative = path.relative_to(source)
        target = folder / relative
        hidden = any(part.startswith(".") for part in relative.parts)
        if path.is_file() and not hidden and not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            # Whole or not at all, so that an interrupted copy is not mistaken for a user's edit.
            write_whole(target, path.read_bytes())
            copied.append(target)
    return copied


def trust_start_page() -> None:
    """Do as `jupyter trust` does, so that JupyterLab lets the page's Play button run its cell.

    It is the shipped text that is signed, so a copy that anyone has changed gains nothing.
    """
    # If this fails, JupyterLab only asks first.
    with suppress(OSError, sqlite3.Error):
        notary = NotebookNotary()
        with closing(notary.store):
            notary.sign(nbformat.read(bundled() / START, as_version=4))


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
    if options[:1] == ["simulate"]:
        return simulate_command(options[1:])
    if {"-h", "--help", "--version"} & set(options):
        print(f"hexnb {__version__}" if "--version" in options else USAGE)
        return 0
    name = options.pop(0) if options and not options[0].startswith("-") else DEFAULT_FOLDER
    folder = Path(name).expanduser().resolve()
    try:
        copied = copy_notebooks(folder)
    except OSError as error:
        print(f"hexnb: cannot put the notebooks in {folder}: {error.strerror}.", file=sys.stderr)
        return 1
    print(f"hexnb: working in {folder} ({len(copied)} new files).", flush=True)
    trust_start_page()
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
