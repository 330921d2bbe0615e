"""Reads a script, outlines it for the planner, and writes the bundle of each side."""
