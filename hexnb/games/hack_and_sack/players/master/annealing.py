"""Improving a layout by random changes. At first it keeps some that lose, to find pincers."""

from math import inf
from random import Random

from hexnb.games.hack_and_sack.players.master.choices import Choices
from hexnb.games.hack_and_sack.players.master.layout import Layout, Post, Posts
from hexnb.games.hack_and_sack.players.master.proposals import Changes, Proposer
from hexnb.games.hack_and_sack.players.master.stakes import Stakes

# The most VP that one of the first changes may lose, and still be kept.
_HEAT = 3
# The enemy's reply is worked out so many times in a search.
_ROUNDS = 3


class Annealer:
    """Lets through the changes that can be carried out, and has the layout judge them."""

    def __init__(self, stakes: Stakes, choices: Choices, rng: Random) -> None:
        self.state, self.choices, self.masks = stakes.state, choices, stakes.masks
        self._random, self._proposer = rng.random, Proposer(stakes, choices, rng)
        # By ship, its passengers and their hexes.
        self._fares: dict[str, dict[str, str]] = {ship.id: {} for ship in choices.ships}
        for name, post in choices.homes.items():
            if post.ship:
                self._fares[post.ship][name] = ""
        # By a ship and its fares, the hexes where it could end.
        self._ends: dict[tuple[object, ...], int] = {}
        # Counted in about the time that it takes to propose a change.
        self._work = 0
        posts = {name: self._proposer.aimed(name, post) for name, post in choices.homes.items()}
        self.layout = Layout(stakes, choices.units, posts)

    def resume(self, posts: Posts) -> None:
        """Take up as much of an earlier layout as can still be had."""
        offered, at = self.choices.posts, self.layout.at
        wanted = {
            name: self._proposer.aimed(name, way, post.target)
            for name, post in posts.items()
            for way in offered[name].get(post.hex, ())
            if way.ship == post.ship
        }
        while barred := [
            n for n, p in wanted.items() if p.hex in at and at[p.hex].id not in wanted
        ]:
            del wanted[barred[0]]
        self._try(dict(wanted), -inf)
        # If that was too much for a ship, each goes by itself as the others make room.
        for name, post in [*wanted.items()] * 3:
            self._try({name: post}, -inf)
        self.layout.foresee()

    def run(self, work: float, boldness: float = 1) -> Posts:
        """Try changes for so much work. With less `boldness`, fewer of those that lose are kept."""
        random, rounds, self._work = self._random, 1, 0
        while self._proposer.names and (done := self._work / work) < 1:
            if done * _ROUNDS > rounds:
                self.layout.foresee()
                rounds += 1
            early = max(0, 1 - 1.1 * done)
            changes = self._proposer.propose(self.layout, early)
            self._try(changes, -_HEAT * boldness * early * random() * random())
        return self.layout.posts

    def _try(self, changes: Changes, least: float) -> None:
        posts = self.layout.posts
        self._work += 1
        if all(posts[name] == post for name, post in changes.items()):
            return
        fares = self._rebooked(changes)
        for ship, passengers in fares.items():
            if not self._berth(changes, ship, passengers):
                return
        if self._has_room(changes):
            self._work += 2 * len(changes)
            if self.layout.try_out(changes, least):
                self._fares.update(fares)

    def _rebooked(self, changes: Changes) -> dict[str, dict[str, str]]:
        """Give the passengers, with their hexes, of each ship that some changes concern."""
        fares: dict[str, dict[str, str]] = {}
        for name, post in changes.items():
            left = self.layout.posts[name].ship
            for ship in (left, post.ship, name):
                if ship in self._fares and ship not in fares:
                    fares[ship] = dict(self._fares[ship])
            if left:
                del fares[left][name]
            if post.ship:
                fares[post.ship][name] = post.hex
        return fares

    def _berth(self, changes: Changes, name: str, fares: dict[str, str]) -> bool:
        """Say whether a ship can carry some units, and find it a new end if that takes one."""
        ship, flights, masks = self.choices.units[name], self.choices.flights, self.masks
        if not fares:
            return True
        if len(fares) > self.state.counter(ship).capacity:
            return False
        if (tour := (name, *sorted(fares.items()))) not in self._ends:
            self._work += 1 + len(fares)
            self._ends[tour] = next(iter(flights.tour(ship, fares)[1]), 0)
        ends = self._ends[tour]
        wanted = changes.get(name, self.layout.posts[name]).hex
        if ends & masks.bit[wanted]:
            return True
        free = ends & ~self.layout.friends & ~masks.of(p.hex for p in changes.values() if p.hex)
        if not free:
            return False
        near = masks.hexes(free & masks.disc[wanted, 1] or free & masks.disc[wanted, 3] or free)
        if (end := self._proposer.pick(near)) not in self.choices.posts[name]:
            return False
        changes[name] = self._proposer.aimed(name, Post(end))
        return True

    def _has_room(self, changes: Changes) -> bool:
        """Say whether each unit has a hex to itself, and no two must walk through each other."""
        at, posts, state, taken = self.layout.at, self.layout.posts, self.state, set()
        for name, post in changes.items():
            if not (h := post.hex):
                continue
            if h in taken or (h in at and at[h].id not in changes):
                return False
            taken.add(h)
            if (first := state.at.get(h)) and first.id != name and not post.ship:
                onward = changes.get(first.id) or posts[first.id]
                if onward.hex == self.choices.units[name].hex and not onward.ship:
                    return False
        return True
