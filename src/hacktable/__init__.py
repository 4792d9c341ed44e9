"""hacktable runs hacking scenes for tabletop role-playing games."""
