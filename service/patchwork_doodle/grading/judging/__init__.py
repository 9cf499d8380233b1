"""What a pupil's work shows, before any marks are given."""
