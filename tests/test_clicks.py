"""The benchmark of clicks can still work the board."""

import pytest

from benchmarks.clicks import TURNS, count

BY_TITLE = {turn.title: turn for turn in TURNS}


def test_doing_nothing_takes_ziegler_one_click_for_the_crustals_and_one_for_the_rest():
    assert count(BY_TITLE["Ziegler, doing nothing"], 1) == (2, 0)


@pytest.mark.slow
def test_a_turn_of_three_moves_and_two_attacks_takes_no_more_than_two_clicks_for_each():
    clicks, orders = count(BY_TITLE["Skirmish"], 1)
    assert orders == 5
    assert clicks <= 2 * orders + 2  # And two to commit.
