"""Grids that the spec's examples share."""


def grid_example(*top_rows: str) -> list[str]:
    """A whole grid from its top left corner."""
    return [row.ljust(9, ".") for row in (*top_rows, *[""] * (9 - len(top_rows)))]


THREE_BY_SIX = grid_example("######", "######", "######")
