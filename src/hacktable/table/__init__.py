"""A game being played: seats, sheets, the journal and its store. No HTTP here."""
