"""Bots at the table: where they think, and when their moves land."""
