import pytest

from tests.games.classic.helpers import battle, design, pass_to, refused

TWO_COLUMNS = {"rows": ". .\n" * 7}
SOURCE = {"sources": {"red": ["0101"]}}


@pytest.mark.checklist(17)
@pytest.mark.parametrize(
    ("others", "zones", "length", "attack"),
    [
        ([], "stop", 0, 4),
        ([], "stop", 5, 4),
        ([], "stop", 4, 2),
        (["militia 0203"], "none", 0, 4),
        (["militia 0203"], "stop", 0, 2),
        (["militia 0203", "horse 0103", "horse 0104"], "stop", 0, 4),
        (["militia 0101"], "none", 0, 2),
    ],
)
def test_a_supply_line_is_cut_by_length_enemies_and_their_zones(others, zones, length, attack):
    game = design(
        "foot 0106", "guards 0107", *others,
        map=TWO_COLUMNS, rules={"zones": zones}, supply=SOURCE | {"length": length},
    )  # fmt: skip
    assert f"Attack {attack} against defense 6" in game.odds("foot-1", "0107").working[-1]


@pytest.mark.checklist(17)
def test_out_of_supply_a_unit_is_slow_weak_and_withers():
    terms = SOURCE | {"length": 1, "defend": 0.25, "attrition": True}
    game = design(
        "foot 0107", "militia 0207", map=TWO_COLUMNS, supply=terms, victory={"per_unit": 1}
    )
    assert min(h for h in game.reach("foot-1") if h < "02") == "0105"  # Half of 3, rounded up.
    with refused("Supply"):
        game.move("foot-1", "0104")
    assert "defense 1" in game.odds("militia-1", "0107").working[-1]
    pass_to(game, 2)
    assert (list(game.units), game.score["blue"]) == (["militia-1"], 1)


@pytest.mark.checklist(18)
def test_only_the_top_of_a_hidden_stack_shows_until_it_fights():
    units = "foot 0403", "horse 0101", "guards 0102", "militia 0404", "guards 0404"
    game = battle("NE", *units, rules={"stacking": 2, "hidden": True})

    def seen():
        return [unit.kind for unit in game.view("red").units.values() if unit.hex == "0404"]

    assert seen() == ["militia", "unknown"]
    odds = game.view("red").odds("foot-1", "0404")
    assert "defense 7" in odds.working[-1] and odds.assumptions  # 3, and the average of 3 and 6.
    game.attack("foot-1", "0404")
    assert seen() == ["militia", "guards"]
    game.end_phase()
    assert seen() == ["militia", "unknown"]
    game.move("guards-2", "0405")
    assert game.view("red").log[-1].text == "A unit of Blue moves from 0404 to 0405."


@pytest.mark.checklist(19)
@pytest.mark.parametrize(("every_turn", "red", "blue"), [(False, 5, 2), (True, 15, 6)])
def test_a_hex_scores_for_the_side_that_last_stood_there(every_turn, red, blue):
    hexes = {"0101": 5, "0102": 2, "0707": 9}
    terms = {"hexes": hexes, "owners": {"0101": "blue", "0102": "blue"}, "every_turn": every_turn}
    game = design("foot 0101", victory=terms)
    game.move("foot-1", ["0102", "0103"])
    pass_to(game, 9)
    assert (game.turn, game.score, game.result.winners) == (3, {"red": red, "blue": blue}, ("red",))


@pytest.mark.checklist(19)
@pytest.mark.parametrize(("tie", "winners"), [("", ()), ("blue", ("blue",))])
def test_losses_score_and_a_tie_goes_as_the_design_says(tie, winners):
    counters, terms = {"militia": {"points": 2}}, {"per_unit": 1, "tie": tie}
    game = battle("DE", "foot 0403", "militia 0404", counters=counters, victory=terms)
    idle = game.fork()
    game.attack("foot-1", "0404")
    assert game.score == {"red": 3, "blue": 0}
    pass_to(idle, 9)
    assert idle.result.winners == winners


@pytest.mark.checklist(20)
@pytest.mark.parametrize(
    "changes",
    [
        {"counters": {"militia": {"vital": True}}},
        {"victory": {"per_unit": 2, "sudden_points": 2}},
        {"victory": {"last_standing": True}},
    ],
)
def test_sudden_death_by_a_loss(changes):
    game = battle("DE", "foot 0403", "militia 0404", **changes)
    game.attack("foot-1", "0404")
    assert (game.turn, game.result.winners) == (1, ("red",))


@pytest.mark.checklist(20)
def test_an_exchange_of_vital_units_is_a_draw_and_a_side_with_units_to_come_still_stands():
    vital = {kind: {"vital": True} for kind in ("foot", "militia")}
    game = battle("EX", "foot 0403", "militia 0404", counters=vital)
    game.attack("foot-1", "0404")
    assert game.result.winners == ()
    assert not design("foot 0403", "militia 0404 2", victory={"last_standing": True}).result


@pytest.mark.checklist(20)
def test_sudden_hexes_must_all_be_held_at_the_end_of_a_turn():
    game = design("foot 0101", "horse 0303", victory={"sudden_hexes": {"red": ["0101", "0102"]}})
    pass_to(game, 2)
    game.move("horse-1", "0102")
    game.end_phase()
    assert not game.result
    game.end_phase()
    assert (game.turn, game.result.winners) == (2, ("red",))
