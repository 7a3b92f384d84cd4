"""The game in plain words: the log, and previews."""
