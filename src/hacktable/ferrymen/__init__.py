"""Ferrymen digital conflicts, on top of the plain Fate Core in `fate`."""
