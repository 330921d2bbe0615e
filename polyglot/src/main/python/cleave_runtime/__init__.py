"""Runs a bundle. All but `outside` is trusted code, and imports little so as to start fast."""
