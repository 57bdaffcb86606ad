"""What the course must cover, and a typical mistake in each of its exercises."""

# The rulebook numbers its segments and scenarios. Its other rules go by their topic.
SECTIONS = [
    "Object of the Game",
    "Initiative Determination Segment",
    "Suicide Segment",
    "Nuclear Warfare Segment",
    "Movement Segment",
    "Hnakra Movement Segment",
    "Attack Segment",
    "Yelling & Cheering Segment",
    "Record Keeping Segment",
    "Record Burning Segment",
    "Counters",
    "Movement",
    "Ranged Weapons",
    "Combat",
    "Limited Uses",
    "Terrain",
    "Weather",
    "Potholes",
    "Ending the Game",
    "Hnakra Scare Tactics",
    "Hross Armor",
    "Short Scenario",
    "Long Scenario",
    "Hrossa Sit Around Doing Nothing Scenario",
    "Hnakra Use Potholes Scenario",
    "Free-for-all Scenario",
    "Second Edition Counters",
    "Turn Mode",
    "Second Edition Combat",
    "Explosions",
    "Difficult Terrain",
]
GUN, GRENADES, KNIFE = "red-tommy-gun-1", "red-grenades-1", "red-knife-1"
MISSILES, SWORD = "red-missiles-1", "red-sword-1"


def _moves(*plots):
    def play(g):
        for unit, to in plots:
            g.move(unit, to)
        g.end_phase()

    return play


def _shots(*orders):
    def play(g):
        for unit, target in orders:
            g.attack(unit, target)
        g.end_phase()

    return play


def _fire_from(h):
    def play(g):
        _moves((GUN, h))(g)
        _shots((GUN, "hnakra-1"))(g)

    return play


def _decoy_too_near(g):
    _moves(("red-unarmed-1", "1115"))(g)
    g.end_phase()


def _wrong_facing(g):
    g.apply(g.action("move", unit="red-tank-1", to="1915", choice="SE"))
    g.end_phase()


# The exercise's name: the mistake, and some words of the explanation that it gets.
MISTAKES = {
    "reach-both-flags": (_moves((SWORD, "1615"), (MISSILES, "1815")), "the far flag"),
    "stay-out-of-reach": (_moves((KNIFE, "0913")), "its 12 MP are enough"),
    "draw-the-charge": (_moves((SWORD, "1415")), "the sword is no nearer"),
    # 4 in 6 for the gun, and 3 in 6 for grenades at -2.
    "match-the-weapons": (_shots((GUN, "hnakra-1"), (GRENADES, "hnakra-2")), "work 33% of"),
    "bait-the-charge": (_fire_from("1215"), "reached you and bit"),
    "save-the-charge": (lambda g: g.attack(GRENADES, "hnakra-1"), "would throw the grenade"),
    "keep-your-nerve": (_fire_from("0915"), "dropping the gun"),
    "send-a-decoy": (_decoy_too_near, "was bitten"),
    "throw-the-armor": (_moves((KNIFE, "1015")), "Press Shed armor"),
    "pick-the-shot": (_shots((GUN, "hnakra-2")), "work 50% of the time"),
    "mind-the-blast": (_shots((MISSILES, "hnakra-1")), "kills your own sword"),
    "two-with-one-shot": (_shots((MISSILES, "hnakra-1")), "outside the blast"),
    "behind-the-ridge": (_moves((KNIFE, "0815")), "a nearer one safe too"),
    "park-the-tank": (_wrong_facing, "faces SE"),
}
