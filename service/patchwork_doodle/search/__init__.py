"""Searches: tilings, best play and hints. Budgets count nodes, so answers repeat exactly."""
