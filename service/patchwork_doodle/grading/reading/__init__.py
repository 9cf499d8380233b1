"""What a pupil meant, where the writing slipped. It comes before any judging."""
