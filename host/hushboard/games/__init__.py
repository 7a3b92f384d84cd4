"""A package per game. Everything else finds them through the `hushboard.games` entry point."""
