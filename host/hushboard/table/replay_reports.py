"""A replay as screens get it: all of it once, and from then on only where the table has got to."""

from collections.abc import Hashable
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from hushboard.engine.codec import encode
from hushboard.engine.replay import NEAR_MISS, Area, Frame, Mark, Sign
from hushboard.grid.square_set import SquareSet
from hushboard.table.playback import Playback, seconds_on
from hushboard.table.wording import outcome

_Item = TypeVar("_Item", bound=Hashable)

NO_REPLAY = dict.fromkeys(("replay", "playhead"), encode(None))


class ReplayReports:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback

    def topics(self) -> dict[str, bytes]:
        playback = self._playback
        playhead = {"at": playback.at, "playing": playback.playing, "speed": playback.speed}
        return {
            "replay": NO_REPLAY["replay"] if playback.at is None else self._whole,
            "playhead": encode(playhead),
        }

    @cached_property
    def _whole(self) -> bytes:
        """Most of a frame is as in the one before, so signs, marks and areas are listed once, by number."""
        match = self._playback.match
        marks: dict[Mark, int] = {}
        areas: dict[Area, int] = {}
        signs: dict[Sign, int] = {NEAR_MISS: 0}
        frames = [_frame(frame, marks, areas) for frame in self._playback.frames]
        placed = [(mark.square, _number(mark.sign, signs)) for mark in marks]
        return encode(
            {
                "title": match.rules.title,
                "rows": match.setup.map.rows,
                "result": match.result,
                "outcome": outcome(match),
                "frames": frames,
                "marks": placed,
                "areas": [(area.colour.css, _rectangles(area.squares)) for area in areas],
                "signs": [sign._asdict() | {"colour": sign.colour.css} for sign in signs],
                "outlines": {sign.shape.value: sign.shape.outline for sign in signs},
            }
        )


def _frame(frame: Frame, marks: dict[Mark, int], areas: dict[Area, int]) -> dict[str, object]:
    return {
        "round": frame.round,
        "seconds": seconds_on(frame),
        "captions": [(each.text, each.colour and each.colour.css, each.secret) for each in frame.captions],
        "marks": [_number(mark, marks) for mark in frame.marks],
        "areas": [_number(area, areas) for area in frame.areas],
        "legs": [(leg.squares, leg.colour.css, leg.secret) for leg in frame.legs],
        "misses": frame.near_misses,
    }


def _number(item: _Item, numbers: dict[_Item, int]) -> int:
    return numbers.setdefault(item, len(numbers))


def _rectangles(squares: SquareSet) -> list[list[int]]:
    """Column, row, width and height of each. A sightline down a whole map is one."""
    found: list[list[int]] = []
    lowest: dict[tuple[int, int], list[int]] = {}
    for (row, _), run in groupby(enumerate(squares), lambda pair: (pair[1].row, pair[1].column - pair[0])):
        columns = [square.column for _, square in run]
        span = columns[0], len(columns)
        if (above := lowest.get(span)) and above[1] + above[3] == row:
            above[3] += 1
        else:
            lowest[span] = [columns[0], row, len(columns), 1]
            found.append(lowest[span])
    return found
