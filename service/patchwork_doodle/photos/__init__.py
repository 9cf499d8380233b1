"""From a photo or a scan to sheets, sums and doubts.

Start at `files` for a file's bytes, or at `reading` for one picture. `views` finds and flattens
each sheet, `evidence` says what each cell looks like, `grid_reading` picks the likeliest patches,
and `doubts` lists what to ask the teacher.

`reading` and `layout` can be imported without OpenCV.
"""
