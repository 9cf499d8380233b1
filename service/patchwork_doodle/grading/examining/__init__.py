"""From a submission to a finding: as it was written, for grader 1, or as it was meant."""
