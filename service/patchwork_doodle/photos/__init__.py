"""From a photo or a scan to sheets, sums and doubts.

Start at `files` for a file's bytes, or at `reading` for one picture. The steps are:

1. `sheet_places` and `views` find each sheet, flatten it and even out the light.
2. `colours` measures each cell, and each side between two cells. `network` reads any writing.
3. `evidence` turns both into odds that a cell is coloured, and that a side lies inside a patch.
   `borders` adds what this sheet shows of how its child ends a patch.
4. `patches` prices each place for each shape, and `search` finds the cheapest cover of the grid.
5. `grid_reading` marks the cells in doubt, and `labels` gives each patch a number or a letter.
6. `sums` reads the boxes, and `doubts` lists what to ask the teacher.

`reading` and `layout` can be imported without OpenCV.
"""
