"""Squares, sets of them, maps, sight and scenes."""
