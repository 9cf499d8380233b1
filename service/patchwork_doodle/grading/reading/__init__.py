"""Reading: which cells of a child's work are which turn's patch? It knows nothing of marks.

Start at `readings.read`. `evidence` puts every kind of work in one form. `turn_shapes` lists the
shapes that each turn could draw, and `candidates` the places in the work where they could be.
`covers` fits candidates together so that each coloured cell is used once. Every assumption has a
price in `costs`, and `readings` keeps the cheapest covers.
"""
