"""The README, the docs and the shipped notebooks say what is true."""

import ast
import json
import re
from pathlib import Path

import pytest

import hexnb
from hexnb.files.upkeep import keep_up
from hexnb.registry import NAMES
from scripts.notebooks import NOTEBOOKS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def read(path):
    return path.read_text(encoding="utf-8")


def name_of(path):
    return path.relative_to(ROOT).as_posix()


def examples(page):
    """Give each Python block, padded so that a traceback names its line in the page."""
    text = read(page)
    blocks = (block for block in FENCE.finditer(text) if block[1] == "python")
    return ["\n" * text.count("\n", 0, block.start(2)) + block[2] for block in blocks]


def prose(path):
    if path.suffix != ".ipynb":
        return FENCE.sub("", read(path))
    cells = json.loads(read(path))["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def anchors(path):
    headings = re.findall(r"^#+ (.+)$", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    targets = re.findall(r"\]\(([^)\s]+)\)", prose(path))
    return [target for target in targets if "://" not in target]


def jupyter_anchors(path):
    headings = re.findall(r"^#+ (.+)$", prose(path), re.MULTILINE)
    return {heading.replace("`", "").replace(" ", "-") for heading in headings}


def dead_links(path, anchors=anchors):
    def resolves(link):
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        return target.exists() and (not anchor or anchor in anchors(target))

    return [link for link in links(path) if not resolves(link)]


def checked_lines(folder):
    """Collect the numbers in the `checklist` marks of a folder's tests."""
    return {
        ast.literal_eval(argument)
        for path in folder.rglob("test_*.py")
        for node in ast.walk(ast.parse(read(path)))
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
        for mark in node.decorator_list
        if isinstance(mark, ast.Call) and ast.unparse(mark.func) == "pytest.mark.checklist"
        for argument in mark.args
    }


@pytest.mark.parametrize("page", [p for p in PAGES if "```python" in read(p)], ids=name_of)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks, namespace = examples(page), {"__name__": "__main__"}
    assert len(blocks) == read(page).count("```python")
    for block in blocks:
        exec(compile(block, page, "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_links_resolve(page):
    assert dead_links(page) == []


def test_every_link_in_a_working_folder_resolves_as_jupyterlab_reads_it(tmp_path):
    pages = [name for name in keep_up(tmp_path).new if name.endswith((".md", ".ipynb"))]
    dead = {name: dead_links(tmp_path / name, jupyter_anchors) for name in pages}
    assert {name: found for name, found in dead.items() if found} == {}
    assert {"docs/teaching.md", "docs/files.md", *map(name_of, NOTEBOOKS)} <= set(pages)
    assert "../docs/teaching.md" in links(tmp_path / "notebooks/start.ipynb")
    # Only links out of the folder are dropped.
    inside = [link for link in links(ROOT / "docs/api.md") if not link.startswith("../")]
    assert len(links(tmp_path / "docs/api.md")) >= len(inside) > 20


def test_readme_links_to_every_page():
    assert {name_of(page) for page in PAGES[1:]} <= set(links(PAGES[0]))


def test_api_page_lists_every_public_name():
    listed = set(re.findall(r"`hexnb\.(\w+)", prose(ROOT / "docs/api.md")))
    assert listed - {"__version__"} == set(hexnb.__all__)


@pytest.mark.parametrize("game", NAMES)
def test_every_numbered_rule_has_a_test(game):
    rules = prose(ROOT / f"docs/{game}.md").partition("\n## Rules\n")[2].partition("\n## ")[0]
    numbers = [int(number) for number in re.findall(r"^(\d+)\. ", rules, re.MULTILINE)]
    assert numbers
    assert numbers == list(range(1, len(numbers) + 1))
    assert checked_lines(ROOT / "tests/games" / game.replace("-", "_")) == set(numbers)
