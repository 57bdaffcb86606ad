"""hexnb as it is installed, and what it may import and name."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hexnb.registry import NAMES

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "hexnb"
HEAVY = {"ipywidgets", "ipycanvas", "anywidget", "PIL", "numpy", "pandas", "matplotlib"}
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
PLAY = """
import json, sys
import hexnb
from hexnb.registry import NAMES

turns = []
for name in NAMES:
    game = hexnb.new(name, seed=1)
    game.players = dict.fromkeys(game.sides, "novice")
    game.autoplay(turns=1)
    turns.append(game.turn)
"""


def run(*command, cwd, path=None):
    # A Git hook's variables would point Git at the checkout's own repository.
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    if path:
        env["PYTHONPATH"] = str(path)
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(folder):
    """List a folder's files, leaving out caches and checkpoints."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {p for p in paths if not any(part.startswith((".", "__pycache__")) for part in p.parts)}


def notebooks_in(folder):
    return {
        Path(part, path) for part in ("notebooks", "tutorials") for path in files_in(folder / part)
    }


def wheel(folder):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT, cwd=folder)
    (built,) = folder.glob("hexnb-*.whl")
    return built


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("This is not a Git checkout.")
    for name in run("git", "ls-files", "-z", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    settings = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*settings, "commit", "--message=Copy"]):
        run("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def site(request, tmp_path_factory):
    """A folder outside the checkout, with hexnb installed in it."""
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    run(*PIP, "install", *OFFLINE, "--target", site, request.param(source), cwd=source)
    return site


def test_installation_carries_data_static_files_and_notebooks(site):
    assets = {path for path in files_in(PACKAGE) if path.suffix != ".py"}
    assert {".toml", ".js", ".css", ".typed"} <= {path.suffix for path in assets}
    assert assets <= files_in(site / "hexnb")
    assert notebooks_in(site / "hexnb/bundled") == notebooks_in(ROOT)
    assert files_in(site / "hexnb/bundled/docs") == files_in(ROOT / "docs")


@pytest.mark.skipif(os.name != "posix", reason="Windows names its scripts differently.")
def test_installed_command_copies_the_notebooks(site, tmp_path):
    # JupyterLab prints its settings and exits, so no server starts.
    said = run(site / "bin/hexnb", "mine", "--show-config-json", cwd=tmp_path, path=site)
    assert "/doc/tree/notebooks/start.ipynb" in said
    guides = {path.relative_to(ROOT) for path in ROOT.glob("docs/*.md")}
    guides.remove(Path("docs/architecture.md"))
    assert files_in(tmp_path / "mine") == notebooks_in(ROOT) | guides


def test_installation_plays_and_shows_every_game(site, tmp_path):
    script = f"""{PLAY}
    assert game.board()._repr_mimebundle_()[0]["image/png"]
from hexnb.files.shipped import bundled
print(json.dumps([hexnb.__file__, str(bundled()), turns]))
"""
    module, bundled, turns = json.loads(run(sys.executable, "-c", script, cwd=tmp_path, path=site))
    assert (Path(module), Path(bundled)) == (site / "hexnb/__init__.py", site / "hexnb/bundled")
    assert turns == [2] * len(NAMES)


def test_importing_and_playing_load_nothing_heavy(tmp_path):
    script = f"{PLAY}\nprint(json.dumps(list(sys.modules)))"
    loaded = set(json.loads(run(sys.executable, "-c", script, cwd=tmp_path, path=ROOT)))
    assert "hexnb.session.game" in loaded
    assert loaded & HEAVY == set()


def test_engine_imports_only_the_standard_library():
    imported = set()
    for path in (PACKAGE / "engine").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add("." * node.level + (node.module or ""))
    outside = {name.split(".")[0] for name in imported if not name.startswith("hexnb.engine")}
    assert outside
    assert outside - sys.stdlib_module_names == set()


@pytest.mark.parametrize("game", NAMES)
def test_no_game_is_named_outside_its_folder(game):
    words = r"[\W_]*".join("(?:and|&)" if word == "and" else word for word in game.split("-"))
    naming = {
        path.parts[0]
        for path in files_in(PACKAGE)
        if re.search(words.encode(), (PACKAGE / path).read_bytes(), re.IGNORECASE)
    }
    assert naming == {"games"}
