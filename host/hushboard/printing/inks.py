"""Colours for paper."""

from hushboard.grid.scene import Colour

INK = Colour(30, 36, 52)


def no_lighter_than(most: int, colour: Colour) -> Colour:
    """`most` is a grey, from 0 to 255."""
    lightness = 0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue
    return colour.dimmed(most / max(most, lightness))
