"""What the table screen is told of the pieces on the board. All of it is public."""

from hushboard.engine.hands import Piece
from hushboard.table.handling import Handling


def handling_report(handling: Handling) -> dict[str, object]:
    return {
        "hint": handling.hint,
        "preview": handling.lit and {"seat": handling.lit.seat, "text": handling.lit.text},
        "readings": len(handling.gesture.readings),
        "can_confirm": handling.can_confirm,
        "magnets": [{"square": square, **_look(piece)} for square, piece in handling.magnets.items()],
        "wanted": [{"square": piece.home, **_look(piece)} for piece in handling.wanted],
        "beside": [_look(piece) for piece in handling.beside],
        "waiting": [_look(piece) for piece in handling.waiting],
        "statements": [
            statement._asdict() | _look(statement.piece) for statement in handling.masks.statements
        ],
    }


def _look(piece: Piece | None) -> dict[str, object]:
    if piece is None:
        return {"piece": None, "colour": None}
    return {"piece": piece.name, "colour": piece.colour.css, "title": piece.title, "label": piece.label}
