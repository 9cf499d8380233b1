"""What a teacher sets and a pupil hands in: links, attempts and hand-in codes."""
