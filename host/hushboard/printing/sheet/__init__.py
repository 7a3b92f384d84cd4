"""The movement sheet of a finished game."""
