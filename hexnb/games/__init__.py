"""The games. Each package has a `DEFINITION`, and no code outside this folder names one."""

NAMES = ("hack-and-sack", "hot-spot", "hnakra-wars", "classic")
