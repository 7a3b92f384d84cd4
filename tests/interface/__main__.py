"""`python -m tests.interface` writes promised.txt anew. Read the diff: it may only add to what was there."""

from tests.interface.listing import PROMISED, listing

PROMISED.write_text(listing(), encoding="utf-8")
