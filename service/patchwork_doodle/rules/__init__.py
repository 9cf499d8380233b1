"""The rules of the game: pure functions and immutable values, with no I/O and no sentences."""
