"""Run notebooks, and store what a reader with no kernel should see.

python -m scripts.notebooks [NOTEBOOK ...]

Each board is stored as its picture. A stored widget would greet its next reader with "model not
found". A cell tagged `unstored` keeps nothing: JupyterLab strips the styles and download links from
the HTML of a notebook that its reader has not run. A cell tagged `start` is rewritten as the button
that starts a lesson. The one that opens a room to the network is tagged not to be run.
"""

import hashlib
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted(
    path
    for folder in ("notebooks", "tutorials")
    for path in (ROOT / folder).rglob("*.ipynb")
    if ".ipynb_checkpoints" not in path.parts
)
# Run All would leave the reader at the foot of the page. Of the commands that run a selection, only
# this one does not wait for its cells, so that the way back up is taken before anything is drawn.
_START_COMMANDS = [
    *("notebook:extend-marked-cells-top", "notebook:deselect-all"),
    *("notebook:extend-marked-cells-bottom", "toc:run-cells"),
    *("notebook:extend-marked-cells-top", "notebook:deselect-all"),
]
# The button is an output, since JupyterLab asks before it obeys one in Markdown. A widget whose
# kernel has gone is bare text, which the style replaces.
_START = """\
%%html
<style>
.jp-OutputArea-output.jupyter-widgets:not(:empty, :has(*)) {{ visibility: hidden; font-size: 0; }}
.jp-OutputArea-output.jupyter-widgets:not(:empty, :has(*))::before {{
  content: "To bring this back, press the yellow button at the top of the page, {label}.";
  visibility: visible; display: block; padding: 12px; border: 2px dashed #c9a400; border-radius: 8px;
  font-size: 15px; color: var(--jp-content-font-color1);
}}
</style>
<div style="display:flex; align-items:center">
  <button data-commandlinker-command="apputils:run-all-enabled"
    data-commandlinker-args='{commands}'
    style="flex:none; margin-right:16px; padding:12px 22px; border:0; border-radius:10px; background-color:#ffd84d; color:#16191d; font-family:inherit; font-size:19px; font-weight:bold; cursor:pointer">{label}</button>
  <div>{words}</div>
</div>"""  # noqa: E501
_HOW = (
    "Press this first, wait a few seconds, and work down the page. Press it again whenever you "
    "come back, or to reset the practice boards."
)
_HAND_IN = (
    " Exercises come back as you left them.<br><b>Binder keeps nothing:</b> before you leave, "
    "press <b>Hand in</b> at the foot of the page. Upload that file there to carry on."
)
_WIDGET = "application/vnd.jupyter.widget-view+json"
# A box of widgets has no picture of its own, so this joins those of the boards in it.
_PICTURES_FOR_BOXES = """
def _picture(box):
    import base64, io
    from PIL import Image

    def boards(widget):
        if type(widget).__name__ == "Board":
            yield widget
        for child in getattr(widget, "children", ()):
            yield from boards(child)

    bundles = (board._repr_mimebundle_()[0] for board in boards(box))
    parts = [Image.open(io.BytesIO(base64.b64decode(b["image/png"]))) for b in bundles]
    if not parts:
        return None
    size = sum(p.width + 8 for p in parts) - 8, max(p.height for p in parts)
    whole, left, out = Image.new("RGB", size, "white"), 0, io.BytesIO()
    for part in parts:
        whole.paste(part, (left, 0))
        left += part.width + 8
    whole.quantize().save(out, "PNG", optimize=True)
    return out.getvalue()

get_ipython().display_formatter.formatters["image/png"].for_type_by_name(
    "ipywidgets.widgets.widget_box", "Box", _picture
)
"""


def start_button(notebook: nbformat.NotebookNode) -> str:
    """Write the cell whose output starts a lesson."""
    has_exercises = any("lessons.progress()" in cell.source for cell in notebook.cells)
    return _START.format(
        label="Start the lesson",
        commands=json.dumps({"commands": _START_COMMANDS}),
        words=_HOW + _HAND_IN * has_exercises,
    )


def fingerprint(notebook: nbformat.NotebookNode) -> str:
    """Hash the code, so that a test can tell when the stored outputs are not from it."""
    code = "\0".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return hashlib.sha256(code.encode()).hexdigest()[:12]


def _static(output: nbformat.NotebookNode) -> bool:
    """Strip an output of its widget, and say whether anything worth showing is left."""
    if output.output_type == "stream":
        return output.name == "stdout"
    if output.data.pop(_WIDGET, None) and "image/png" not in output.data:
        return False
    if "image/png" in output.data and output.data["text/plain"].startswith(("HBox(", "VBox(")):
        output.data["text/plain"] = "<boards>"
    return True


def refresh(path: Path) -> None:
    """Run a notebook in a scratch copy of the folders, and write it back with its outputs."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if "start" in cell.metadata.get("tags", ()):
            cell.source = start_button(notebook)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_PICTURES_FOR_BOXES))
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("notebooks", "tutorials"):
            shutil.copytree(ROOT / folder, Path(scratch, folder))
        here = Path(scratch, path.resolve().relative_to(ROOT.resolve())).parent
        client = NotebookClient(notebook, store_widget_state=False, record_timing=False)
        client.coalesce_streams, client.kernel_name = True, "python3"
        # Lessons resume from, and write to, the record of their reader's work.
        client.execute(cwd=str(here), env={**os.environ, "JUPYTER_DATA_DIR": f"{scratch}/data"})
    del notebook.cells[0]
    count = 0
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "code":
            count += 1
            is_stored = "unstored" not in cell.metadata.get("tags", ())
            cell.outputs = [output for output in cell.outputs if is_stored and _static(output)]
            for part in (cell, *(o for o in cell.outputs if "execution_count" in o)):
                part.execution_count = count if cell.outputs else None
    notebook.metadata = {
        "hexnb": {**notebook.metadata.get("hexnb", {}), "outputs_of": fingerprint(notebook)},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for each in map(Path, sys.argv[1:] or NOTEBOOKS):
        refresh(each)
        print(each)
