"""The `hexnb` command, up to the moment when JupyterLab takes over."""

import errno
import os
import signal
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

import hexnb
from hexnb import cli
from hexnb.files import upkeep

ROOT = Path(__file__).parent.parent
SHIPPED = {Path(name): raw for name, raw in upkeep.shipped_files().items()}
START = Path("notebooks/start.ipynb")


@pytest.fixture(autouse=True)
def launches(monkeypatch, tmp_path):
    """Work in an empty folder, and record the commands that would have been started."""
    commands = []

    def call(command):
        commands.append(command)
        return 0

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "theirs")
    monkeypatch.setattr(cli.os, "execv", lambda program, command: None)
    monkeypatch.setattr(cli.subprocess, "call", call)
    # Signing them all takes a second.
    signed = {name: SHIPPED[Path(name)] for name in (cli.START, "tutorials/controls.ipynb")}
    monkeypatch.setattr(cli, "shipped_files", lambda: signed)
    return commands


def contents(folder):
    files = (p for p in folder.rglob("*") if p.is_file() and ".hexnb" not in p.parts)
    return {p.relative_to(folder): p.read_bytes() for p in files}


def test_copies_the_notebooks_and_opens_the_launcher(tmp_path, launches):
    assert cli.main([]) == 0
    folder = tmp_path / "hexnb-games"
    assert START in SHIPPED
    assert contents(folder) == SHIPPED
    assert launches == [
        [
            *(sys.executable, "-m", "jupyterlab"),
            f"--ServerApp.root_dir={folder}",
            "--LabApp.default_url=/doc/tree/notebooks/start.ipynb",
            f"--LabApp.workspaces_dir={folder / '.workspaces'}",
        ]
    ]


@pytest.mark.skipif(os.name != "posix", reason="Elsewhere JupyterLab is a child process.")
def test_jupyterlab_takes_over_the_process(monkeypatch):
    monkeypatch.setattr(cli.os, "execv", lambda program, command: sys.exit([program, *command[:3]]))
    with pytest.raises(SystemExit) as replaced:
        cli.main([])
    assert replaced.value.code == [sys.executable, sys.executable, "-m", "jupyterlab"]


def test_ctrl_c_is_left_to_jupyterlab_where_it_is_a_child_process(monkeypatch):
    def call(command):
        signal.raise_signal(signal.SIGINT)
        return 7  # JupyterLab's own status, once it has shut its kernels down.

    monkeypatch.setattr(cli.subprocess, "call", call)
    before = signal.getsignal(signal.SIGINT)
    assert (cli.main([]), signal.getsignal(signal.SIGINT)) == (7, before)


def test_ctrl_c_before_that_ends_the_command_quietly(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(upkeep, "write_whole", interrupt)
    assert (cli.main([]), capsys.readouterr().err) == (130, "")


def test_never_overwrites_an_edit(tmp_path):
    cli.main(["mine"])
    (tmp_path / "mine" / START).write_bytes(b"my work")
    assert cli.main(["mine"]) == 0
    assert contents(tmp_path / "mine") == {**SHIPPED, START: b"my work"}


def test_only_the_shipped_notebooks_become_trusted(tmp_path):
    shipped, edited = (nbformat.read(ROOT / START, as_version=4) for _ in range(2))
    edited.cells[1].source = "print('mine')"
    (tmp_path / "mine/notebooks").mkdir(parents=True)
    nbformat.write(edited, tmp_path / "mine" / START)
    cli.main(["mine"])
    lesson = nbformat.read(tmp_path / "mine/tutorials/controls.ipynb", as_version=4)
    assert [*map(NotebookNotary().check_signature, (shipped, lesson, edited))] == [1, 1, 0]


def test_a_folder_of_the_first_release_is_refreshed_and_what_was_left_is_named(tmp_path, capsys):
    released = (ROOT / "tests/fixtures/start-0.1.0.ipynb").read_bytes()
    (tmp_path / "mine/notebooks").mkdir(parents=True)
    (tmp_path / "mine" / START).write_bytes(released)
    (tmp_path / "mine/notebooks/teacher.ipynb").write_bytes(released)
    assert cli.main(["mine"]) == 0
    assert contents(tmp_path / "mine") == {**SHIPPED, Path("notebooks/teacher.ipynb"): released}
    first, why, *left = capsys.readouterr().out.splitlines()
    assert first.endswith(f"({len(SHIPPED) - 2} new files, 1 brought up to date).")
    assert "you changed" in why and left == ["  notebooks/teacher.ipynb"]


def test_it_starts_even_if_nothing_can_be_trusted(tmp_path, monkeypatch, launches):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "a file/data"))
    assert (cli.main([]), len(launches)) == (0, 1)


def test_the_users_configuration_comes_before_our_defaults():
    cli.main([])
    assert os.environ["JUPYTER_CONFIG_PATH"].split(os.pathsep) == ["theirs", str(cli.DEFAULTS)]


def test_restores_a_deleted_file(tmp_path):
    cli.main(["mine"])
    (tmp_path / "mine" / START).unlink()
    assert cli.main(["mine"]) == 0
    assert contents(tmp_path / "mine") == SHIPPED


@pytest.mark.parametrize("folder", [[], ["my games/new"]])
def test_passes_other_arguments_on(folder, tmp_path, launches):
    options = ["--no-browser", "--port", "9000"]
    assert cli.main([*folder, *options]) == 0
    (command,) = launches
    assert command[-3:] == options
    assert f"--ServerApp.root_dir={tmp_path.joinpath(*folder or ['hexnb-games'])}" in command


def test_a_users_setting_replaces_ours(launches):
    cli.main(["--LabApp.default_url=/lab"])
    assert [word for word in launches[0] if "default_url" in word] == ["--LabApp.default_url=/lab"]


@pytest.mark.parametrize(
    ("option", "says"), [("--help", "usage: hexnb"), ("--version", hexnb.__version__)]
)
def test_help_and_version_only_print(option, says, tmp_path, launches, capsys):
    assert cli.main([option]) == 0
    assert says in capsys.readouterr().out
    assert (launches, list(tmp_path.iterdir())) == ([], [])


@pytest.mark.parametrize("obstacle", ["mine", "mine/notebooks"])
def test_a_file_in_the_folders_place_is_reported(obstacle, tmp_path, launches, capsys):
    file = tmp_path / obstacle
    file.parent.mkdir(exist_ok=True)
    file.write_text("keep me")
    assert cli.main(["mine"]) == 1
    assert f"cannot put the notebooks in {tmp_path / 'mine'}: " in capsys.readouterr().err
    assert (launches, file.read_text()) == ([], "keep me")


def test_an_unwritable_folder_is_reported(tmp_path, launches, capsys, monkeypatch):
    # Simulated, because permissions do not stop root, and CI may run as root.
    def refuse(path, data):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(upkeep, "write_whole", refuse)
    assert cli.main(["mine"]) == 1
    assert capsys.readouterr().err == (
        f"hexnb: cannot put the notebooks in {tmp_path / 'mine'}: Permission denied.\n"
    )
    assert launches == []
