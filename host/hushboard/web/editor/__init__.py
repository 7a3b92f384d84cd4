"""The host's half of the map editor."""
