"""Regions and patches with known numbers of tilings."""

CARDS = [f"P{number}" for number in range(1, 25)]
PENTOMINOES = [
    "#####",
    "P12",
    "P6",
    "P10",
    "P13",
    "P15",
    "P18",
    "P24",
    "P2",
    "P7",
    ".##/##./.#.",
    "####/#",
]


def block(height, width):
    return "/".join(["#" * width] * height)


_RING = "/".join([block(3, 8), "###..###", "###..###", block(3, 8)])

# The last two are published: Scott's 65 solutions in their eight symmetries, and Kasteleyn's.
LARGE_COUNTS = {
    "4×4, the 24 cards": (block(4, 4), CARDS, 12_000),
    "5×5, the 24 cards": (block(5, 5), CARDS, 1_552_992),
    "8×8 less its centre, the 12 pentominoes": (_RING, PENTOMINOES, 520),
    "8×8, dominoes": (block(8, 8), ["P11"] * 32, 12_988_816),
}
