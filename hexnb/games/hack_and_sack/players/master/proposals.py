"""Random changes to a layout, drawn so that many of them are worth a look."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from hexnb.games.hack_and_sack.players.master.choices import Choices
from hexnb.games.hack_and_sack.players.master.layout import Layout, Post
from hexnb.games.hack_and_sack.players.master.reply import pincers
from hexnb.games.hack_and_sack.players.master.stakes import Stakes
from hexnb.games.hack_and_sack.rules.units import COW

T = TypeVar("T")
Changes = dict[str, Post]
# The shares of the proposals that send a ship's whole load, at first, and that surround an enemy.
_SORTIES, _PINCHES = 0.15, 0.28


class Proposer:
    """Each post that it proposes is open to its unit, but may clash with another's."""

    def __init__(self, stakes: Stakes, choices: Choices, rng: Random) -> None:
        self.state, self.choices, self.masks = stakes.state, choices, stakes.masks
        self._rng, self._random, self._targets = rng, rng.random, stakes.assessment.targets
        # Those that cannot move may still have a choice of targets.
        self.names = [*dict.fromkeys([*choices.movers, *self.state.targets.open_to])]
        foes, open_to = stakes.assessment.foes, self.masks.of(filter(None, choices.comers))
        self._foes = [foe.hex for foe in foes]
        self._foes += [h for h in self._foes if h in stakes.setup.cities]
        self._spots = {h: self.masks.hexes(self.masks.ring[h] & open_to) for h in self._foes}
        self._pincers = {
            foe.hex: [
                hexes
                for hexes, _ in pincers(stakes.setup, self.state.counter(foe).type, foe.hex)
                if not hexes & ~open_to
            ]
            for foe in foes
        }

    def propose(self, layout: Layout, early: float) -> Changes:
        """Give new posts for some units. The bolder changes are for when the search is `early`."""
        if self._foes and self.choices.fares and self._random() < _SORTIES * early:
            return self._sortie(layout, self.pick([*self.choices.fares]))
        if self._foes and self._random() < _PINCHES:
            return self._pinch(layout, self.pick(self._foes))
        name = self.pick(self.names)
        post = layout.posts[name]
        if name not in self.choices.likely or (post.target and self._random() < 0.15):
            return {name: self.aimed(name, post)}
        return self._shift(layout, name)

    def pick(self, items: Sequence[T]) -> T:
        """Choose one at random. `Random.choice` is too slow for this."""
        return items[int(self._random() * len(items))]

    def aimed(self, name: str, post: Post, foe: str | None = None) -> Post:
        """Give a post a target: the one asked for if it can have it, or else any."""
        unit, state = self.choices.units[name], self.state
        if not post.hex or not (found := self._targets[unit.kind, post.hex])[0]:
            return post
        targets, obliged = found
        if state.role(unit) == COW:
            targets = [state.units[n].hex for n in state.targets.open_to[name]]
        if foe not in targets:
            foe = self.pick(targets) if obliged or self._random() < 0.8 else None
        return Post(post.hex, post.chance, post.ship, foe)

    def _post(self, name: str, h: str, foe: str | None = None) -> Post:
        return self.aimed(name, self.pick(self.choices.posts[name][h]), foe)

    def _next_hex(self, layout: Layout, name: str) -> str:
        """Choose one of a unit's hexes, quite often next to the one that it has."""
        if (here := layout.posts[name].hex) and self._random() < 0.4:
            h = self.pick(self.state.setup.vicinity[here])
            if h in self.choices.posts[name]:
                return h
        return self.pick(self.choices.likely[name])

    def _shift(self, layout: Layout, name: str) -> Changes:
        """Send a unit to another hex. Whoever had it takes the hex that is left, or some other."""
        h = self._next_hex(layout, name)
        changes, holder = {name: self._post(name, h)}, layout.at.get(h)
        if holder and holder.id != name and holder.id in self.choices.likely:
            to = layout.posts[name].hex
            if to not in self.choices.posts[holder.id] or self._random() < 0.4:
                to = self._next_hex(layout, holder.id)
            changes[holder.id] = self._post(holder.id, to)
        return changes

    def _hexes_against(self, foe: str) -> list[str]:
        """List the hexes beside an enemy, first some that would leave it no retreat."""
        spots = self._spots[foe][:]
        self._rng.shuffle(spots)
        if self._pincers[foe]:
            first = self.pick(self._pincers[foe])
            spots.sort(key=lambda h: not self.masks.bit[h] & first)
        return spots

    def _pinch(self, layout: Layout, foe: str) -> Changes:
        """Attack an enemy from a few sides, by choice with units that have no other battle."""
        at, posts, choices, changes = layout.at, layout.posts, self.choices, Changes()
        for h in self._hexes_against(foe)[: 2 + int(2.5 * self._random() * self._random())]:
            if h in at:
                if (name := at[h].id) not in changes:
                    changes[name] = self.aimed(name, posts[name], foe)
                continue
            able = [
                name
                for name in [self.pick(choices.comers[h]) for _ in range(3)]
                if name not in changes and foe in self._targets[choices.units[name].kind, h][0]
            ]
            if able:
                name = min(able, key=lambda name: posts[name].target is not None)
                changes[name] = self._post(name, h, foe)
        return changes

    def _sortie(self, layout: Layout, ship: str) -> Changes:
        """Land a ship's passengers, and perhaps one more, around one enemy. The strongest lead."""
        choices, at, counter = self.choices, layout.at, self.state.counter
        names = [name for name in choices.fares[ship] if layout.posts[name].ship == ship]
        names += [self.pick(choices.fares[ship]) for _ in range(1 if names else 2)]
        names = [*dict.fromkeys(names)][: counter(choices.units[ship]).capacity]
        names.sort(key=lambda name: 2 * self._random() - counter(choices.units[name]).attack)

        def lift(name: str, hexes: list[str]) -> Post | None:
            ways = (way for h in hexes for way in choices.posts[name].get(h, ()))
            return next((way for way in ways if way.ship == ship), None)

        foes = (self.pick(self._foes) for _ in range(5))
        if not (foe := next((foe for foe in foes if lift(names[0], self._spots[foe])), None)):
            return {}
        outer = self.masks.hexes(self.masks.disc[foe, 2] & ~self.masks.disc[foe, 1])
        self._rng.shuffle(outer)
        hexes = [h for h in self._hexes_against(foe) + outer if h not in at or at[h].id in names]
        changes = {}
        for name in names:
            if post := lift(name, [*hexes, ""]):
                hexes = [h for h in hexes if h != post.hex]
                changes[name] = self.aimed(name, post, foe)
        return changes
