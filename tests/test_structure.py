"""The boundaries that import-linter cannot see."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "hexnb"
TREES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")}
# Jupyter's display hooks, those of named tuples and PettingZoo's for subclasses only look private.
PROTOCOLS = {
    "_repr_mimebundle_",
    "_replace",
    "_asdict",
    "_fields",
    "_accumulate_rewards",
    "_was_dead_step",
}


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


MODULES = set(map(module_of, TREES))


def imports(node):
    """Yield what a module imports when it runs, inside functions too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            whole = f"{node.module}.{alias.name}"
            yield whole if whole in MODULES else node.module
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def test_no_modules_import_each_other_in_a_circle():
    graph = {module_of(path): set(imports(tree)) for path, tree in TREES.items()}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("hexnb.session.table") < order.index("hexnb.board.widget")


def private_names(tree):
    """Give the underscore names that a module defines, and those that it uses."""
    defined, used = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            defined.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
        elif isinstance(node, ast.Attribute):
            is_own = isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
            (defined if is_own else used).add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("hexnb"):
            used.update(alias.name for alias in node.names)
    return defined, {name for name in used - PROTOCOLS if re.match("_[^_]", name)}


@pytest.mark.parametrize("package", sorted({path.parent for path in TREES}), ids=module_of)
def test_no_package_uses_anothers_underscore_names(package):
    names = [private_names(tree) for path, tree in TREES.items() if path.parent == package]
    defined, used = (set().union(*each) for each in zip(*names, strict=True))
    assert used <= defined


def is_text(node):
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def test_text_is_chosen_by_a_condition_and_never_multiplied_by_one():
    found = [
        f"{path.name}: {ast.unparse(node)}"
        for path, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
        if is_text(node.left) or is_text(node.right)
    ]
    assert found == []


def test_the_shared_layers_use_no_games_words():
    words = re.compile(r"\b(cities|came_from|facing|wander|jokes?|crustal|hross)\b", re.IGNORECASE)
    shared = (p for p in PACKAGE.rglob("*") if p.suffix in (".py", ".js", ".css"))
    found = {
        f"{path.name}: {word}"
        for path in shared
        if "games" not in path.relative_to(PACKAGE).parts
        for word in words.findall(path.read_text(encoding="utf-8"))
    }
    assert found == set()
