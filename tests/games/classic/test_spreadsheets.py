"""Counters, units, the map and the table from CSV files."""

from fractions import Fraction

import pytest

import hexnb

DESIGN = """
game = "classic"
counters = "counters.csv"
units = "units.csv"
[terrains]
clear = { symbol = "." }
deep-woods = { symbol = "w", cost = 2 }
[map]
rows = "sheets/map.csv"
[combat]
rows = "table.csv"
"""
FILES = {
    "counters.csv": (
        "Kind,Side,Attack,Defend,Move,Range,Name\n"
        "Foot,Red,4,4,3,,Légion\nGuns,Red,3,1,2,2,\nMilitia,Blue,2,3,3,,\n"
    ),
    "units.csv": "kind,hex,arrives\nFoot,101,\nMilitia,102,\nGuns,302,2\n",
    "sheets/map.csv": ".,w,.\n.,Deep woods,.\n",
    "table.csv": (
        "Die,1:2,01:01,2:01:00\n6,NE,DE,DE\n1,AE,AR,NE\n2,AE,NE,DR\n"
        "3,AR,NE,DR\n4,AR,NE,DE\n5,NE,DL + DR,DE\n"
    ),
}


def load(folder, change=str.encode, design=DESIGN, **files):
    (folder / "sheets").mkdir(parents=True, exist_ok=True)
    for name, content in FILES.items():
        (folder / name).write_bytes(change(files.get(name.split("/")[-1][:-4], content)))
    (folder / "mine.toml").write_text(design)
    return hexnb.load(folder / "mine.toml")


@pytest.mark.parametrize(
    "change",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", ";").encode("cp1252"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: (
            "\n" + "".join(f",{row},,\n" for row in text.splitlines()) + ",,,\n"
        ).encode(),
        lambda text: f"sep=,\n{text}".encode(),
        lambda text: f"My game,,\n,,\n{text}".encode(),
    ],
    ids=["plain", "excel", "semicolons", "tabs", "margins", "sep-line", "title"],
)
def test_files_read_as_spreadsheets_save_them(change, tmp_path):
    game = load(tmp_path, change)
    assert [(c.name, c.attack, c.range) for c in game.counters.values()] == [
        *(("Légion", 4, 1), ("Guns", 3, 2), ("Militia", 2, 1))
    ]
    assert game.map.hexes_of("deep-woods") == ("0201", "0202")
    assert [unit.hex for unit in game.units.values()] == ["0101", "0102"]
    sixth = Fraction(1, 6)
    assert game.odds("foot-1", "0102").chances == {
        "AR": sixth,
        "NE": 3 * sixth,
        "DL+DR": sixth,
        "DE": sixth,
    }
    game.end_phase()
    game.attack("foot-1", "0102", dice=[6])
    assert "militia-1" not in game.units


def test_numbered_edges_capitals_notes_and_broken_lines_change_nothing(tmp_path):
    game = load(
        tmp_path,
        map=",01,02,03\n1,.,W,.\n2,.,w,.\n",
        units="Notes,kind,hex\nRed's first wave,,\ntoo strong?,Foot,101\n",
        counters=FILES["counters.csv"].replace("Légion", '"Old\nGuard"'),
    )
    assert (len(game.map.hexes), game.map.hexes_of("deep-woods")) == (6, ("0201", "0202"))
    assert (list(game.units), game.counters["foot"].name) == (["foot-1"], "Old Guard")


@pytest.mark.parametrize("name", ["game.json", "game.toml"])
def test_a_saved_game_needs_none_of_the_files(name, tmp_path):
    game = load(tmp_path / "design")
    game.save(tmp_path / name)
    assert hexnb.load(tmp_path / name).counters == game.counters


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"counters": "kind,side,atack\n"}, "counters.csv: There is no column 'atack'. Did you"),
        ({"counters": "Army list\n" + FILES["counters.csv"] + "Ogre,Red,x,1,1"}, r"row 6\.attack"),
        ({"counters": FILES["counters.csv"] + "foot,red,1,1,1"}, "row 5: The kind 'foot' is given"),
        ({"counters": "side,attack\n"}, "No row has the heading 'kind'"),
        ({"units": "kind,hex\nfoot,101,3"}, "Row 2 has '3' in a column with no heading"),
        ({"map": ".,.,.\n.,,."}, "map.csv: Row 2 has an empty cell"),
        ({"map": ""}, "map.csv: The file is empty"),
        ({"map": ".," * 60_000}, "larger than the limit of 100,000 bytes"),
        ({"table": FILES["table.csv"].replace("\n6,", "\n5,")}, "must list each roll once"),
        ({"table": FILES["table.csv"].replace("\n6,", "\n6+,")}, "table.csv: The first column has"),
        ({"table": "PK\3\4"}, "Save it from the spreadsheet as CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_names_its_file_and_row(files, said, tmp_path):
    with pytest.raises(hexnb.InvalidFile, match=said):
        load(tmp_path, **files)


def test_only_files_beside_the_design_or_below_it_are_read(tmp_path):
    (outside := tmp_path / "outside.csv").write_text(FILES["counters.csv"])
    (tmp_path / "design").mkdir()
    (tmp_path / "design/link.csv").symlink_to(outside)
    for name in ("../outside.csv", outside, "link.csv"):
        with pytest.raises(hexnb.InvalidFile, match="design's own folder"):
            load(tmp_path / "design", design=DESIGN.replace("counters.csv", str(name)))
    with pytest.raises(hexnb.InvalidFile, match=r"gone\.csv: There is no such file"):
        load(tmp_path / "design", design=DESIGN.replace("counters.csv", "gone.csv"))
