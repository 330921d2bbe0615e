"""Honest scripts, whose output is the same split and unsplit."""
