"""The rules: one interface (`game.Game`), a file for each mechanism, the rulebook and the catalogue."""
