"""Every byte that a guest gets is the same in twin games, which differ in secrets and in seed."""

import json
from itertools import islice
from random import Random

import pytest

import hexnb
from tests.games.test_secrets import twins
from tests.playing import SECRETIVE, variant_id
from tests.room.guests import Page, fetch, until


def asked_as_a_program(link):
    return fetch(f"{link}/seat", body=json.dumps({"do": "look", "id": "test"})).text


def everything(link):
    """Visit a link in every way that there is."""
    reply, page, rng = fetch(link), Page(link), Random(0)
    for piece in rng.sample(page.parts["pieces"], min(3, len(page.parts["pieces"]))):
        page.send(t="grab", piece=piece["id"])
    page.choose("Enemy's reach")
    page.choose("Replay")
    page.send(t="scrub", to=1)
    page.close()
    headers = [pair for pair in reply.getheaders() if pair[0] != "Date"]
    return [reply.text, headers, *page.heard]


@pytest.mark.slow
@pytest.mark.parametrize("name", SECRETIVE, ids=variant_id)
def test_a_seat_and_an_onlooker_get_the_same_bytes_from_twin_games(host, name):
    compared = 0
    for *pair, side in islice(twins(name, 23), 5):
        seen = []
        for game in pair:
            with host(game) as room:
                own, public = room.link(side), room.link(None)
                seen.append([everything(public), everything(own), asked_as_a_program(own)])
        assert pair[0].seed != pair[1].seed and pair[0].position != pair[1].position
        is_same = seen[0] == seen[1]
        assert is_same, f"{side} can tell them apart on turn {game.turn}, {game.phase}"
        compared += 1
    assert compared == 5


@pytest.mark.parametrize("spy", ["red", "blue", None])
def test_nothing_at_all_is_sent_while_a_rival_plots_or_thinks_again(host, spy):
    def watched(orders):
        game = hexnb.new("hnakra-wars", "skirmish", seed=1)
        with host(game) as room:
            rival = hexnb.join(room.link("red" if spy == "blue" else "blue"))
            page = Page(room.link(spy))
            before = len(page.heard)
            for number in range(orders):
                rival.apply(rival.view.actions()[number])
            if orders:
                rival.undo()
            page.catch_up()
            assert len(page.heard) == before
            late = everything(room.link(spy))
            rival.apply(rival.view.action("end-phase"))
            page.catch_up()
            return page.heard, late, spy and asked_as_a_program(room.link(spy))

    is_same = watched(0) == watched(4)
    assert is_same


def test_the_leak_test_can_tell_games_apart(host):
    def seen(orders):
        game = hexnb.new("hnakra-wars", "skirmish", seed=1)
        for _ in range(orders):
            game.apply(game.actions()[0])
        with host(game) as room:
            return everything(room.link("red")), asked_as_a_program(room.link("red"))

    assert all(one != other for one, other in zip(seen(0), seen(1), strict=True))


def test_hosted_dice_do_not_follow_the_seed_that_the_game_came_with(host):
    games = [hexnb.new("hot-spot", seed=1) for _ in range(2)]
    room = host(games)
    assert games[0].seed != games[1].seed and all(g.seed.bit_length() > 128 for g in games)
    told = "".join([*Page(room.link("ziegler")).heard, asked_as_a_program(room.link("ziegler"))])
    assert str(games[0].seed) not in told


def test_a_failing_house_rule_tells_a_guest_nothing(host):
    @hexnb.rule("victory")
    def careless(check):
        raise ValueError("the engineers are in 0806")

    game = hexnb.new("classic", rules=[careless])
    link = host(game).link("red")
    page, seat = Page(link), hexnb.join(link, rules=[careless])
    with pytest.raises(hexnb.HexnbError, match=r"^A house rule failed at the host\.$"):
        seat.apply(seat.view.action("end-phase"))
    with pytest.raises(AssertionError, match="Something went wrong at the host"):
        page.press("End phase")
    assert "engineers are" not in "".join(page.heard)


@pytest.mark.parametrize("name", ["hot-spot", "hnakra-wars"])
def test_the_computer_is_asked_once_and_its_orders_stay_its_own(host, name):
    game, novice, asked = hexnb.new(name, "skirmish", seed=1), hexnb.bot("novice"), []
    own, rival = game.sides

    def counted(view, actions, rng):
        asked.append(1)
        return novice(view, actions, rng)

    game.players = {rival: counted}
    page = Page(host(game).link(own))
    while game.turn == 1:
        until(lambda: page.catch_up()["overlay"]["acting"])
        page.follow_hint()
    until(lambda: page.catch_up()["overlay"]["acting"])
    assert len(asked) == sum(decision.by == "bot" for decision in game.decisions()) > 0
    assert "Action(" not in "".join(page.heard) and '"Pause"' not in "".join(page.heard)


def test_a_game_whose_seed_was_downloaded_gets_another_if_it_is_taken_back(host):
    game = hexnb.new("classic")
    page = Page(host(game).link("red"))
    seed = game.seed
    game.concede("red")
    game.step, game.step = 0, 1
    assert game.seed == seed
    page.catch_up()
    page.choose("Download")
    game.step = 0
    assert game.seed != seed
