"""A small frozen module of marks for each grader version."""
