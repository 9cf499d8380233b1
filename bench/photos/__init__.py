"""Simulated photos of sheets, to train the reader, to measure it and to test it.

The simulator has pencil, wax and felt pen, outlines, overrun, rubbing out, reversed digits, grain,
creases, curl, perspective, tinted light, a hand's shadow, blur, JPEG and a grey copier. `S`, stars
and minus signs are made-up strokes.

`train` makes the network's weights, and `fit` those for colours. docs/photos.md credits the data.
"""
