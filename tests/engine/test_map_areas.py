"""Zones written as rectangles."""

from hypothesis import given, settings
from hypothesis import strategies as st

from hushboard.engine.codec import from_json, to_json
from hushboard.engine.map_areas import _rectangles
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet
from tests.rigs.seeded import seeded


@settings(seeded, max_examples=50)
@given(st.sets(st.tuples(st.sampled_from([0, 1, 2, 62, 63]), st.sampled_from([0, 1, 2, 62, 63]))))
def test_rectangles_cover_just_their_squares(places):
    squares = SquareSet(Square(*place) for place in places)
    assert to_json(from_json(list(_rectangles(squares)), SquareSet)) == to_json(squares)
