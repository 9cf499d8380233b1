"""Simulated photos of sheets, to train the reader, to measure it and to test it."""
