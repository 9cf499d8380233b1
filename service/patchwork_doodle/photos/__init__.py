"""Photographed sheets. `reading` is the way in; it and `layout` need no OpenCV to be imported."""
