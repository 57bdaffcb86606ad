"""What the course must cover, and a typical mistake in each of its exercises."""

# All but the story (1.0), the pencils (2.3) and the headings that have no text of their own.
SECTIONS = [
    *("2.1", "2.2.1", "2.2.2", "2.2.3", "2.2.4", "3.1", "3.2", "3.3", "4.0", "5.0"),
    *("6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7", "6.8", "6.9", "6.10"),
    *("7.1", "7.2", "7.3", "7.4", "7.5", "7.6", "8.1", "8.2", "8.3"),
    *("9.1", "9.2", "9.3", "9.4", "9.5", "10.0", "11.1", "11.2"),
    *("12.1", "12.2", "12.3", "12.4", "12.5.1", "12.5.2", "12.5.3", "12.6", "12.7"),
    *("13.1", "13.2", "13.3", "14.1", "14.2", "14.3", "14.4", "14.5", "14.6", "14.7"),
    *("15.1", "15.2", "15.3", "15.4", "15.5", "16.0"),
]


def slide_before_the_bridge_is_in(g):
    g.move("crustal-j", "1209")
    g.move("crustal-a", "1210")
    g.end_phase()
    g.move("hovercraft-1", "1210")


def send_the_vehicles_together(g):
    g.attack(["heavy-beamer-1", "crawler-1"], "1008")
    g.attack(["technocrat-infantry-1", "technocrat-infantry-2"], "1010")


def bring_the_escort_to_the_engineer(g):
    g.move("technocrat-infantry-1", "1008")


def forget_the_second_move(g):
    g.attack("hovercraft-1", "0908")
    g.end_phase()
    g.end_phase()


def board_with_one_engineer(g):
    g.attack("crawler-1", "1209")
    g.move("engineer-1", "1309")
    g.end_phase()
    g.apply(g.action("take-control", target="crustal-f"))


def overlook_the_far_guard(g):
    g.move("platform-1", "1109")
    g.end_phase()
    g.attack(["heavy-beamer-1", "crawler-1"], "1008")
    g.move(["engineer-1", "engineer-2", "engineer-3"], "1009")
    g.end_phase()


def share_out_the_wrong_way(g):
    g.move("heavy-beamer-1", "0908")
    g.move("crawler-1", "0910")
    g.move("crawler-2", "0910")


def put_the_strongest_on_top(g):
    g.apply(g.action("restack", unit="ziegler-infantry-2"))
    g.apply(g.action("restack", unit="ziegler-infantry-1"))


# The exercise's name: the mistake, and some words of the explanation that it gets.
MISTAKES = {
    "swing-the-rear": (
        lambda g: g.apply(g.action("move", unit="crustal-f", choice="right")),
        "infantry is in 1305",
    ),
    "clear-the-way": (lambda g: g.move("crustal-a", "0806"), "There was a collision"),
    "soft-landing": (lambda g: g.move("platform-1", "1109"), "2 collisions"),
    "get-ashore": (lambda g: g.move("crawler-1", "1009"), "engineer is not on Central"),
    "build-a-bridge": (slide_before_the_bridge_is_in, "hovercraft is not on Central"),
    "spread-out": (lambda g: g.move("ziegler-infantry-1", "1008"), "Nobody guards 1009"),
    "lighten-the-load": (
        lambda g: g.apply(g.action("combine", unit=["ziegler-infantry-1", "ziegler-infantry-2"])),
        "There are 7 counters",
    ),
    "share-the-attack": (send_the_vehicles_together, "1008 is only 2:1"),
    "drive-through": (lambda g: g.move("crawler-1", "0809"), "work 67% of the time"),
    "open-the-way-back": (
        lambda g: g.apply(g.action("attack", target="0908")),
        "enemy still held it",
    ),
    "hide-the-engineers": (bring_the_escort_to_the_engineer, "on top in 1008"),
    "strike-twice": (forget_the_second_move, "engineer in 1010"),
    "seize-a-crustal": (board_with_one_engineer, "work 33% of the time"),
    "ram-the-platform": (lambda g: g.move("crustal-j", "1310"), "made 1 of the 3"),
    "take-central": (overlook_the_far_guard, "still holds 0809"),
    "waste-nothing": (share_out_the_wrong_way, "0908 is at 1:1"),
    "look-weak": (put_the_strongest_on_top, "estimates an attack at 1:1"),
}
