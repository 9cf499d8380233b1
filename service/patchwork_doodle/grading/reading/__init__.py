"""Reading: which cells of a child's work are which turn's patch? It knows nothing of marks.

`evidence` puts every kind of work in one form. `pieces` lists the patches that it could hold, out
of the shapes in `hands`. `covers` fits them together, and `readings` keeps the cheapest fits.
"""
