"""What Binder would do with this repository. No image is built; `.ci/run` repeats the install."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from hexnb.cli import DEFAULTS
from scripts.notebooks import NOTEBOOKS
from tests.test_package import ROOT, files_in, run

INSTALL = 'pip install --no-cache-dir -r "binder/requirements.txt"'


def test_the_dockerfile_installs_hexnb_after_copying_it_as_ci_does(tmp_path):
    shutil.copytree(ROOT / "binder", tmp_path / "binder")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    dockerfile = run(sys.executable, "-m", "repo2docker", "--no-build", ".", cwd=tmp_path)
    (install,) = re.finditer(r"^RUN .*/bin/(pip install .*)$", dockerfile, re.MULTILINE)
    assert install[1] == INSTALL
    assert INSTALL in map(str.strip, (ROOT / ".ci/run").read_text().splitlines())
    # With a bare "." in the requirements, pip would run before the repository is copied.
    assert re.search(r"^COPY \S+ src/ \$\{REPO_DIR\}/?$", dockerfile[: install.start()], re.M)
    (minor,) = re.findall(r"environment-2epy-2d3-2e(\d+)-", dockerfile)
    least = re.search(r'requires-python = ">=3\.(\d+)"', (ROOT / "pyproject.toml").read_text())
    assert int(minor) >= int(least[1])


def test_no_other_file_takes_precedence_over_those_for_binder():
    assert files_in(ROOT / "binder") == {
        *map(Path, ("postBuild", "requirements.txt", "runtime.txt"))
    }
    lines = (ROOT / "binder/requirements.txt").read_text().splitlines()
    assert [line for line in lines if not line.startswith("#")] == ["./", "ipykernel>=7.4"]


def test_the_build_trusts_the_notebooks_and_turns_the_news_off(tmp_path):
    env = {"HOME": str(tmp_path), "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}
    subprocess.run([ROOT / "binder/postBuild"], cwd=ROOT, env=env, check=True)
    said = subprocess.check_output(["jupyter", "trust", *NOTEBOOKS], cwd=ROOT, env=env)
    assert said.count(b"already signed") == len(NOTEBOOKS)
    assert files_in(tmp_path / ".jupyter") == files_in(DEFAULTS)


def test_the_link_opens_the_start_notebook_which_leads_to_every_other():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (start,) = re.findall(r"mybinder\.org/v2/gh/OWNER/REPO/HEAD\?urlpath=doc/tree/(\S+)", readme)
    assert start == "notebooks/start.ipynb"
    linked = re.findall(r"\]\(([\w-]+\.ipynb)\)", (ROOT / start).read_text(encoding="utf-8"))
    assert {path.name for path in ROOT.glob("notebooks/*.ipynb")} == {"start.ipynb", *linked}
