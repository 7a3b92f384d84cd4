"""Hushboard: a table-top board that keeps secrets."""
