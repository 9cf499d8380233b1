"""From a pupil's work to a verdict, a grade and feedback."""
