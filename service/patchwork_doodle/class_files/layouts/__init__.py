"""From a tab to its pupils, however they are laid out.

Start at `all_tabs`, which picks one of four layouts: a row for each pupil (`tables`), a drawn grid
for each (`blocks`), pasted codes (`code_lists`) or Moodle's report (`scorm_reports`).
"""
