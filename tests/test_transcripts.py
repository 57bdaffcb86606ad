"""Seeded play stays as it was recorded, on every Python."""

import pytest

from scripts.transcripts import FOLDER, MATCHES, transcript


@pytest.mark.parametrize("match", MATCHES, ids="-".join)
def test_a_seed_gives_the_recorded_game(match):
    recorded = match.path.read_text(encoding="utf-8")
    assert transcript(match).splitlines() == recorded.splitlines()


def test_no_transcript_is_left_over():
    assert set(FOLDER.rglob("*.txt")) == {match.path for match in MATCHES}
