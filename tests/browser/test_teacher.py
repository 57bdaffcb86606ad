"""The teacher's notebook, used with no typing."""

import re

import hexnb
from hexnb.registry import NAMES


def test_a_teacher_prints_each_sheet_and_tabulates_a_hand_in(lab, tmp_path):
    (handed_in := lab.folder / "notebooks/handed-in").mkdir()
    hexnb.new("hot-spot", seed=1).save(handed_in / "pair-1.json")
    notebook = lab.open("notebooks/teacher.ipynb")
    notebook.command("notebook:run-all-cells")
    page, printer = notebook.page, lab.browser.new_page()
    page.locator("td", has_text="pair-1.json").wait_for(state="attached")
    assert "pair-1.json" in (lab.folder / "notebooks/class.csv").read_text(encoding="utf-8-sig")
    for name in NAMES:
        with page.expect_download() as download:
            page.locator(f'a[download="{name}-sheet.html"]').dispatch_event("click")
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)
        assert saved.read_text(encoding="utf-8") == hexnb.sheet(name).html
        printer.goto(saved.as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", printer.pdf(format=paper))) in (1, 2)
