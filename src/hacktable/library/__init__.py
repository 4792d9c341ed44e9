"""Scenario files, the bundled scenarios, and characters from other tools."""
