"""The movement sheet's map: the ground, every route, the marks and the near misses."""

from collections import defaultdict
from collections.abc import Sequence

from hushboard.engine.replay import NEAR_MISS, Frame, Leg, Mark, Shape, Sign
from hushboard.grid.scene import WHITE, Colour
from hushboard.grid.square import Square, column_name
from hushboard.grid.terrain import FLOOR, ROAD, Terrain
from hushboard.printing.inks import INK, no_lighter_than
from hushboard.printing.pen import Stroke, Type, text_width
from hushboard.printing.sheet.surface import Surface
from hushboard.wiring.geometry import Point

# Paler than an overlay's, so that routes stand out.
GROUND = {FLOOR: Colour(250, 248, 241), ROAD: Colour(220, 223, 229)}
ROOF = Colour(140, 149, 170)
RULING = Colour(205, 205, 205)
MISS = NEAR_MISS._replace(colour=Colour(255, 205, 60))
LABELS = 5.0
"""Room for the rows' and columns' names, in mm."""
LARGEST_SQUARE = 20.0

# In squares.
TRUE_ROUTE, OTHER_ROUTE = 0.15, 0.06
LANES = (-0.2, 0.2, -0.3, 0.3, -0.1, 0.1)
"""Other routes each run off the squares' middles, so that none hides another."""


def on_paper(colour: Colour) -> Colour:
    """A light's colour as an ink. White becomes grey."""
    return no_lighter_than(125, colour)


def draw_sign(surface: Surface, sign: Sign, middle: Point, side: float) -> None:
    corners = [(middle[0] + x * side, middle[1] + y * side) for x, y in sign.shape.outline]
    ink = on_paper(sign.colour)
    rim = Stroke(0.07 * side, ink) if sign.hollow else Stroke(0.04 * side, INK)
    surface.polygon(corners, WHITE if sign.hollow else sign.colour, rim)
    if sign.letter:
        size = side * (0.34 if sign.shape is Shape.TRIANGLE or len(sign.letter) > 1 else 0.44)
        dark = sum(sign.colour) < 500 and sign.shape is Shape.TRIANGLE
        colour = ink if sign.hollow else WHITE if dark else INK
        surface.text(middle, sign.letter, Type(size, colour, bold=True, align="centre"))


def sheet_marks(frames: Sequence[Frame]) -> list[Mark]:
    lasting = (mark for frame in frames for mark in frame.marks if mark.lasting)
    return list(dict.fromkeys((*frames[-1].marks, *lasting)))


def round_ranges(rounds: Sequence[int]) -> str:
    """Like 3–5,9."""
    firsts = [number for number in rounds if number - 1 not in rounds]
    lasts = [number for number in rounds if number + 1 not in rounds]
    return ",".join(f"{a}" if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))


class SheetMap:
    def __init__(self, terrain: Terrain, corner: Point, room: Point) -> None:
        self._terrain = terrain
        self._side = min(
            (room[0] - LABELS) / terrain.width, (room[1] - LABELS) / terrain.height, LARGEST_SQUARE
        )
        self._origin = corner[0] + LABELS, corner[1] + LABELS
        self.east, self.south = self._at(terrain.width, terrain.height)

    def draw(self, surface: Surface, frames: Sequence[Frame]) -> None:
        self._draw_ground(surface)
        legs = [(frame.round, leg) for frame in frames for leg in frame.legs]
        self._draw_other_routes(surface, [leg for _, leg in legs if not leg.secret])
        for _, leg in legs:
            if leg.secret and len(leg.squares) > 1:
                stroke = Stroke(TRUE_ROUTE * self._side, on_paper(leg.colour))
                surface.path([self._middle(square) for square in leg.squares], stroke)
        marks = sheet_marks(frames)
        for square, sign, lasting in marks:
            if not lasting:
                draw_sign(surface, sign, self._middle(square), self._side)
        taken = {mark.square for mark in marks if not mark.lasting}
        self._draw_rounds(surface, [(number, leg) for number, leg in legs if leg.secret], taken)
        for square, sign, lasting in marks:
            if lasting:
                draw_sign(surface, sign, self._middle(square, -0.38, -0.36), 0.8 * self._side)
        self._draw_near_misses(surface, frames)

    def _at(self, column: float, row: float) -> Point:
        return self._origin[0] + column * self._side, self._origin[1] + row * self._side

    def _middle(self, square: Square, east: float = 0, south: float = 0) -> Point:
        return self._at(square.column + 0.5 + east, square.row + 0.5 + south)

    def _draw_ground(self, surface: Surface) -> None:
        terrain, at = self._terrain, self._at
        for y, row in enumerate(terrain.rows):
            for x, symbol in enumerate(row):
                corners = [at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)]
                surface.polygon(corners, GROUND.get(symbol, ROOF), Stroke(0.1, RULING))
        style = Type(min(2.6, 0.5 * self._side), INK, align="centre")
        for column in range(terrain.width):
            surface.text((at(column + 0.5, 0)[0], self._origin[1] - LABELS / 2), column_name(column), style)
        for number in range(terrain.height):
            surface.text((self._origin[0] - LABELS / 2, at(0, number + 0.5)[1]), str(number + 1), style)

    def _draw_other_routes(self, surface: Surface, legs: Sequence[Leg]) -> None:
        travellers = list(dict.fromkeys(leg.who for leg in legs))
        for leg in legs:
            if len(leg.squares) > 1:
                lane = LANES[travellers.index(leg.who) % len(LANES)]
                points = [self._middle(square, lane, 0.8 * lane) for square in leg.squares]
                surface.path(points, Stroke(OTHER_ROUTE * self._side, on_paper(leg.colour)))

    def _draw_rounds(self, surface: Surface, legs: Sequence[tuple[int, Leg]], taken: set[Square]) -> None:
        """Each round's number is on the square where its move ended, and 0 on the start."""
        ends: dict[tuple[Square, Colour], list[int]] = defaultdict(list)
        started: set[str] = set()
        for number, leg in legs:
            if leg.who not in started:
                started.add(leg.who)
                ends[leg.squares[0], leg.colour].append(number - 1)
            ends[leg.squares[-1], leg.colour].append(number)
        for (square, colour), rounds in ends.items():
            words = round_ranges(rounds)
            style = Type(min(0.4 * self._side, 4.0), WHITE, bold=True, align="centre")
            if (width := text_width(words, style)) > 1.5 * self._side:
                style = style._replace(size=style.size * max(0.6, 1.5 * self._side / width))
            x, y = self._middle(square, 0, 0.5 if square in taken else 0)
            taken.add(square)
            radius = 0.72 * style.size
            straight = max(0.0, text_width(words, style) / 2 - 0.6 * radius)
            disc = [(east / 0.37, south / 0.37) for east, south in Shape.DISC.outline]
            pill = [(x + e * radius + (straight if e > 0 else -straight), y + s * radius) for e, s in disc]
            surface.polygon(pill, on_paper(colour).dimmed(0.8), Stroke(0.03 * self._side, WHITE))
            surface.text((x, y), words, style)

    def _draw_near_misses(self, surface: Surface, frames: Sequence[Frame]) -> None:
        """Lettered as in the list. Those on one square stand in a row."""
        count: dict[Square, int] = defaultdict(int)
        for number, miss in enumerate(miss for frame in frames for miss in frame.near_misses):
            before, count[miss.square] = count[miss.square], count[miss.square] + 1
            size = min(0.8, 7 / self._side)
            row, place = divmod(before, 3)
            middle = self._middle(miss.square, size * (0.6 + 0.7 * place), size * (-0.6 + 0.7 * row))
            draw_sign(surface, MISS._replace(letter=miss_letter(number)), middle, size * self._side)


def miss_letter(number: int) -> str:
    """a, b, c... since numbers are rounds."""
    return column_name(number).lower()
