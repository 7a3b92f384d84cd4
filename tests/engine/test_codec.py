import msgspec
import pytest

from hushboard.engine.codec import from_json, to_json
from hushboard.grid.square_set import SquareSet


@pytest.mark.parametrize("corners", ["B2:C3", "C3:B2", "c2 : b3"])
def test_two_corners_name_a_rectangle(corners):
    assert to_json(from_json(["A1", corners], SquareSet)) == ["A1", "B2", "C2", "B3", "C3"]


@pytest.mark.parametrize("corners", ["B2:", "B:C", "A1:B2:C3"])
def test_a_rectangle_needs_just_two_squares(corners):
    with pytest.raises(msgspec.ValidationError, match="is not a square"):
        from_json([corners], SquareSet)
