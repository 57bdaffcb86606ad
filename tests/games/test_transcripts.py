"""Seeded play stays as it was recorded, on every Python."""

import builtins

import pytest

from scripts.transcripts import FOLDER, MATCHES, transcript


def sum_without_floats(values, start=0, real_sum=sum):
    total = real_sum(values, start)
    assert not isinstance(total, float), "Python 3.12 sums floats differently. Use add_up."
    return total


@pytest.mark.parametrize("match", MATCHES, ids="-".join)
@pytest.mark.slow
def test_a_seed_gives_the_recorded_game(match, monkeypatch):
    monkeypatch.setattr(builtins, "sum", sum_without_floats)
    recorded = match.path.read_text(encoding="utf-8")
    played = transcript(match)
    monkeypatch.undo()
    assert played.splitlines() == recorded.splitlines()


def test_no_transcript_is_left_over():
    assert set(FOLDER.rglob("*.txt")) == {match.path for match in MATCHES}
