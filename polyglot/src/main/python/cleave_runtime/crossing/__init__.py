"""Carries values and calls between the two sides, and refuses what a hostile host may send."""
