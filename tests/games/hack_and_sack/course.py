"""What the course must cover, and a typical mistake in each of its exercises."""


def _numbered(section, last):
    return [f"{section}.{n}" for n in range(1, last + 1)]


# I is the story, X the disclaimers, and III.A a bare heading. III.C, III.D and IX are bare too,
# but the game has rules and tables in their place.
SECTIONS = [
    *_numbered("II", 6),
    *("III.B", "III.C", "III.D", "III.E"),
    *_numbered("IV", 10),
    *_numbered("V", 12),
    *("VI", *_numbered("VI", 8)),
    "VII",
    *("VIII", *_numbered("VIII", 7)),
    "IX",
]


def _moves(*moves):
    def mistake(g):
        for unit, to in moves:
            g.move(unit, to)

    return mistake


def _chariot_alone(g):
    g.move("chariot-1", "0808")
    g.end_phase()
    g.attack("chariot-1", "bikers-1")


def _like_with_like(g):
    g.attack(["chariot-1", "chariot-2"], "bikers-1")
    g.attack(["samurai-1", "samurai-2"], "bikers-2")


def _storm_the_city(g):
    g.attack(["samurai-1", "chariot-1"], "1004")


def _side_by_side(g):
    g.move("samurai-1", "0607")
    g.move("chariot-1", "0708")
    g.end_phase()
    g.attack(["samurai-1", "chariot-1"], "nra-unit-1")


def _catapult_left_behind(g):
    g.end_phase()
    g.attack("chariot-1", "bikers-1")


def _walk_into_paterson(g):
    for samurai in ("samurai-1", "samurai-2"):
        g.apply(g.action("load", unit=samurai, target="star-frigate-1"))
    g.move("star-frigate-1", "1204")
    g.move("samurai-1", "1205")
    g.move("star-frigate-1", "1005")
    g.move("samurai-2", "0905")
    g.move("samurai-2", "1004")


def _park_in_trenton(g):
    g.move("star-frigate-1", "0609")
    g.apply(g.action("load", unit="samurai-1", target="star-frigate-1"))
    g.move("star-frigate-1", "0812")


def _ambush_from_one_side(g):
    for h in ("0607", "0708"):
        g.apply(g.action("deploy", unit="hopat-cong", to=h))
    g.attack(["hopat-cong-1", "hopat-cong-2"], "chariot-1")


# The exercise's name: the mistake, and some words of the explanation that it gets.
MISTAKES = {
    "two-flags": (_moves(("chariot-1", "0807")), "Nobody is on the flag in 0908"),
    "take-the-turnpike": (_moves(("chariot-1", "0812")), "work 50% of the time"),
    "hold-the-gap": (_moves(("samurai-1", "0913"), ("samurai-2", "1013")), "can still reach"),
    "gang-up": (_chariot_alone, "work 67% of the time"),
    "share-the-work": (_like_with_like, "work 83% of the time"),
    "pick-the-target": (_storm_the_city, "work 50% of the time"),
    "cut-the-retreat": (_side_by_side, "work 17% of the time"),
    "fire-from-afar": (_catapult_left_behind, "Add the Catapult's fire"),
    "inspire-both": (_moves(("centurion-1", "0606")), "in 0708 is on column 2"),
    "serve-a-summons": (_moves(("lawyer-1", "1012")), "The Chariot is not beside the Lawyer"),
    "first-landing": (_walk_into_paterson, "work 50% of the time"),
    "airlift": (_park_in_trenton, "still aboard"),
    "three-cities": (
        _moves(("chariot-1", "0910"), ("chariot-1", "0812")),
        "a spaceship holds no city",
    ),
    "hold-the-neck": (_moves(("nra-unit-1", "0609")), "can still ride"),
    "ambush": (_ambush_from_one_side, "work 50% of the time"),
}
