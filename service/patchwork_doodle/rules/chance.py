"""Seeded chance, defined by SHA-256 alone, so that no upgrade can change a deal."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

Item = TypeVar("Item")


def pick(seed: str, stream: str, index: int, choices: int) -> int:
    """The stream's number at `index`, from 0 to `choices - 1`."""
    digest = sha256(f"patchwork-doodle/{stream}/{index}/{seed}".encode(errors="surrogatepass"))
    return int.from_bytes(digest.digest(), "big") % choices


def sample(
    seed: str, stream: str, items: Sequence[Item], count: int, *, replacement: bool = False
) -> tuple[Item, ...]:
    pile = list(items)
    take = pile.__getitem__ if replacement else pile.pop
    return tuple(take(pick(seed, stream, index, len(pile))) for index in range(count))
