"""A scenario file that breaks a rule says which of its units does."""

import pytest

import hexnb

SWORD = '{ kind = "sword", hex = "1010" }'


def load(tmp_path, settings, *units):
    path = tmp_path / "typed.toml"
    path.write_text(f'game = "hnakra-wars"\n{settings}\nunits = [{", ".join(units)}]\n')
    return hexnb.load(path)


@pytest.mark.parametrize("before", [0, 2])
@pytest.mark.parametrize(
    ("settings", "fields", "complaint"),
    [
        ("", 'kind = "sword", side = "neutral"', "no side for a sword"),
        ("", 'kind = "hnakra", side = "red"', "no side for a hnakra"),
        ("", 'kind = "tank", facing = "E"', "no facing"),
        ("", 'kind = "tank", progress = 4', "The progress of red-tank-1"),
        ("", 'kind = "grenades", charges = -1', "The charges of red-grenades-1"),
        ("", 'kind = "sword", charges = 2', "uses no charges"),
        ("", 'kind = "tank", armored = false', "cannot go unarmored"),
        ("", 'kind = "hnakra", prey = "hnakra-1"', "charges only a hross"),
        ('base = "long"', 'kind = "missiles"', "no ranged weapon"),
        ('base = "long"', 'kind = "sword", armored = false', "only armored"),
    ],
)
def test_the_unit_at_fault_is_numbered(tmp_path, before, settings, fields, complaint):
    units = *[SWORD] * before, f'{{ hex = "1212", {fields} }}', SWORD
    with pytest.raises(hexnb.InvalidFile, match=rf"toml: unit {before + 1}: .*{complaint}"):
        load(tmp_path, settings, *units)


def test_no_unit_is_blamed_for_the_rest_of_the_position(tmp_path):
    with pytest.raises(hexnb.InvalidFile, match=r"toml: state: The first edition has no"):
        load(tmp_path, 'options.edition = 1\nstate.difficult = ["1010"]', SWORD)
