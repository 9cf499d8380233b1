"""A search's budget. It counts nodes, not seconds, so that any machine gives the same answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from patchwork_doodle.search.pausing import let_others_run


class OutOfNodesError(Exception):
    """The budget ran out before the search had its answer."""


@dataclass
class NodeBudget:
    nodes: int

    def spend(self, nodes: int) -> None:
        let_others_run()
        self.nodes -= nodes
        if self.nodes < 0:
            raise OutOfNodesError

    @contextmanager
    def share(self, most: int) -> Iterator["NodeBudget"]:
        """A part of the budget. What it does not use comes back."""
        share = NodeBudget(min(most, self.nodes))
        self.nodes -= share.nodes
        try:
            yield share
        finally:
            self.nodes += max(share.nodes, 0)
