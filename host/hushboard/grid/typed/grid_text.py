"""A grid as people type it: rows of symbols, packed, spaced out, or in a spreadsheet's cells."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from hushboard.files import Fault
from hushboard.grid.routes import neighbours
from hushboard.grid.square import MAX_SIDE, Square, column_name
from hushboard.grid.terrain import FLOOR, ROAD
from hushboard.grid.typed.cells import FORMULA_ERROR, Row, UnreadableLine, cut_up
from hushboard.grid.typed.legend import ANSWERS, BLANK, EDGES, NO_LEGEND, NUMBERS, TERRAIN, Legend, Meaning
from hushboard.grid.typed.outline import Outline, find_outline

OUR_SYMBOLS = "Use . for floor, = for road, # for a structure and 1 to 4 for a site"
AT_MOST = f"Make it at most {MAX_SIDE}×{MAX_SIDE}."
# Room for any title, notes and spacing. More is refused before it is looked at.
_MOST_LINES = 8 * MAX_SIDE
_MOST_CHARACTERS = 16 * MAX_SIDE * MAX_SIDE
_NO_SPACING = str.maketrans("", "", " \t,;")
_MOST_NAMED = 8
_MOST_SYMBOLS = 24
# Road is open to every piece, so a square that could not be read leads to no further fault.
_UNREAD = ROAD


@dataclass(frozen=True)
class Grid:
    """As much as could be read. With faults, `rows` is good only for finding more of them."""

    rows: tuple[str, ...] | None
    faults: tuple[Fault, ...] = ()
    lines: tuple[int, ...] = ()
    """Each row's line in the file."""
    places: Mapping[str, Sequence[Square]] = field(default_factory=dict)
    questions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What a legend should say, and the answers that it could give."""
    left_out: tuple[str, ...] = ()
    """The lines that were taken for a title or notes."""


def read_grid(text: str, legend: Legend = NO_LEGEND, first_line: int = 1) -> Grid:
    lines = text.split("\n")
    contents = [line.translate(_NO_SPACING) for line in lines]
    if (count := sum(map(bool, contents))) > _MOST_LINES:
        return Grid(None, (Fault(f"the grid has {count} lines. {AT_MOST}"),))
    if (count := sum(map(len, contents))) > _MOST_CHARACTERS:
        return Grid(None, (Fault(f"the grid has {count} characters. {AT_MOST}"),))
    # A spreadsheet may save thousands of blank rows, of which a few hundred say as much.
    for blank in [at for at, line in enumerate(lines) if line and not contents[at]][_MOST_LINES:]:
        lines[blank] = ""
    try:
        outline = find_outline(cut_up("\n".join(lines), first_line, legend), legend)
    except UnreadableLine as error:
        return Grid(None, (Fault(f"this is not a row of squares. {OUR_SYMBOLS}.", error.line),))
    if not outline.rows or not outline.width:
        return Grid(None, tuple(outline.faults) or (Fault(f"the grid is empty. {OUR_SYMBOLS}."),))
    questions: dict[str, Sequence[str]] = {
        doubt: ANSWERS.get(doubt, list(TERRAIN)) for doubt in outline.doubts
    }
    if max(outline.width, len(outline.rows)) > MAX_SIDE:
        size = Fault(f"the grid is {outline.width}×{len(outline.rows)}. {AT_MOST}")
        perhaps_a_margin = outline.faults[-1:] if EDGES in questions else []
        return Grid(None, (size, *perhaps_a_margin), questions=questions)
    faults = [*outline.body.faults, *outline.faults, *_length_faults(outline)]
    if outline.body.numbers_in_doubt:
        questions[NUMBERS] = ANSWERS[NUMBERS]
        doubt = (
            "the column of 1, 2, 3 could be row numbers or sites. Add a line of column letters above it, "
            "or say which in a legend: numbers=rows or numbers=sites."
        )
        faults.append(Fault(doubt, outline.rows[0].line))
    # Until these are settled no square has a name, so nothing more can be said of any.
    if outline.body.numbers_in_doubt or outline.body.faults or (EDGES in questions and outline.faults):
        unknown = {cell for row in outline.rows for cell in row.cells if cell and not legend.knows(cell)}
        questions |= dict.fromkeys(sorted(unknown)[:_MOST_SYMBOLS], legend.meanings_on_offer())
        return Grid(None, tuple(faults), questions=questions)
    return _with_meanings(outline, legend, faults, questions)


def _length_faults(outline: Outline) -> Iterator[Fault]:
    width = outline.width
    expected = f"there are {width} column letters" if outline.body.letters else f"the others have {width}"
    for number, row in enumerate(outline.rows, 1):
        length = len(row.cells)
        if length == width:
            continue
        end = f", to {column_name(length - 1)}{number}," if 0 < length <= 2 * MAX_SIDE else ""
        cure = "Add the missing square" if length < width else "Remove the extra square"
        cure += "s" if abs(length - width) > 1 else ""
        if BLANK in outline.doubts:
            cure += ", or say what blanks are in a legend: blank=floor"
        elif EDGES in outline.doubts and length < width:
            cure += ", or fill short rows with blanks by the legend edges=squares"
        has = "1 square" if length == 1 else f"{length} squares"
        yield Fault(f"row {number} has {has}{end} but {expected}. {cure}.", row.line)


def _with_meanings(
    outline: Outline, legend: Legend, faults: list[Fault], questions: dict[str, Sequence[str]]
) -> Grid:
    squares_with: dict[str, list[Square]] = defaultdict(list)
    for number, row in enumerate(outline.rows):
        for column, cell in enumerate(row.cells[: outline.width]):
            squares_with[cell].append(Square(column, number))
    meanings = {symbol: legend.meaning(symbol) for symbol in squares_with}
    if outline.blank_is_floor and "" in meanings:
        meanings[""] = meanings[""] or Meaning(FLOOR)
    road_symbols = [symbol for symbol, meaning in meanings.items() if meaning and meaning.terrain == ROAD]
    roads = {square for symbol in road_symbols for square in squares_with[symbol]}
    terrain: dict[Square, str] = {}
    places: dict[str, list[Square]] = defaultdict(list)
    for symbol, squares in squares_with.items():
        meaning = meanings[symbol]
        for place in meaning.places if meaning else ():
            places[place] += squares
        if doubt := _doubt(symbol, meaning, squares, roads):
            if len(questions) < _MOST_SYMBOLS:
                faults.append(Fault(doubt, outline.rows[squares[0].row].line, squares[0].name))
                questions[symbol or BLANK] = legend.meanings_on_offer() if symbol else list(TERRAIN)
        elif meaning:
            terrain |= dict.fromkeys(squares, meaning.terrain or FLOOR)
    rows = tuple(
        "".join(terrain.get(Square(column, row), _UNREAD) for column in range(outline.width))
        for row in range(len(outline.rows))
    )
    lines = tuple(row.line for row in outline.rows)
    left_out = tuple(map(_in_short, sorted(outline.body.left_out)))
    return Grid(rows, tuple(faults), lines, dict(places), questions if faults else {}, left_out)


def _doubt(symbol: str, meaning: Meaning | None, squares: list[Square], roads: set[Square]) -> str | None:
    if meaning is None:
        return _unknown(symbol, squares)
    if meaning.terrain is None:
        by_road = [square for square in squares if roads & _sharing_a_side(square)]
        if by_road:
            entry = f"{symbol}={'+'.join(meaning.places)}"
            return (
                f"{_these_are(by_road)} {symbol!r} and beside a road, so could be floor or road. "
                f"Say which in the legend: {entry}+floor or {entry}+road."
            )
    return None


def _unknown(symbol: str, squares: list[Square]) -> str:
    if not symbol:
        return (
            f"{_these_are(squares)} blank, but floor has its own symbol, so a blank could mean two things. "
            "Fill in each, or say what they are in a legend: blank=floor or blank=structure."
        )
    found = f"{_these_are(squares)} {symbol[:20]!r}"
    if FORMULA_ERROR.fullmatch(symbol):
        return f"{found}: the spreadsheet took it for a formula. Type road as '= with the apostrophe."
    return f"{found}. {OUR_SYMBOLS}, or say what it is in a legend: {symbol[:20]}=structure."


def _sharing_a_side(square: Square) -> set[Square]:
    return {near for near in neighbours(square) if near.row == square.row or near.column == square.column}


def _these_are(squares: list[Square]) -> str:
    names = ", ".join(square.name for square in squares[:_MOST_NAMED])
    more = f" and {len(squares) - _MOST_NAMED} more" if len(squares) > _MOST_NAMED else ""
    return f"{names}{more} {'is' if len(squares) == 1 else 'are'}"


def _in_short(row: Row) -> str:
    return f"line {row.line}, {' '.join(filter(None, row.cells))[:40]!r}"
