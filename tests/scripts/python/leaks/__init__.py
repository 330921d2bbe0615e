"""Scripts that print a secret when unsplit, and must be stopped when split."""
