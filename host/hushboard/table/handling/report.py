"""What the table screen is told of the pieces on the board. All of it is public."""

from hushboard.engine.hands import Piece
from hushboard.table.handling.guidance import hint
from hushboard.table.handling.handling import Handling


def handling_report(handling: Handling) -> dict[str, object]:
    return {
        "hint": hint(handling),
        "preview": handling.lit and {"seat": handling.lit.seat, "text": handling.lit.text},
        "readings": len(handling.gesture.readings),
        "refused": bool(handling.gesture.wrong) and not handling.lit,
        "can_confirm": handling.can_confirm,
        "magnets": [{"square": square, **_look(piece)} for square, piece in handling.magnets.items()],
        "wanted": [{"square": piece.home, **_look(piece)} for piece in wanted(handling)],
        "beside": [_look(piece) for piece in _beside(handling)],
        "waiting": [_look(piece) for piece in _waiting(handling)],
        "statements": [
            statement._asdict() | _look(statement.piece) for statement in handling.masks.statements
        ],
    }


def wanted(handling: Handling) -> list[Piece]:
    """The pieces whose homes a screen should name: those in the air, and any that the lights cannot."""
    tracker = handling.tracker
    names = tracker.awaited if tracker.following else tracker.lifted
    return [handling.known[name] for name in names if tracker.alike or not tracker.following]


def _beside(handling: Handling) -> list[Piece | None]:
    """The magnets off the board: lifted pieces, then those that get a name only when set down."""
    lifted = [handling.known[name] for name in handling.tracker.lifted if name not in handling.claimed]
    count = max(0, len(handling.pieces) - len(handling.tracker.occupied))
    return [*lifted, *[None] * count][:count]


def _waiting(handling: Handling) -> list[Piece]:
    """The labelled pieces that the game has beside the board."""
    claimed = handling.claimed
    return [
        piece for piece in handling.pieces if piece.label and not piece.home and piece.name not in claimed
    ]


def _look(piece: Piece | None) -> dict[str, object]:
    if piece is None:
        return {"piece": None, "colour": None}
    return {"piece": piece.name, "colour": piece.colour.css, "title": piece.title, "label": piece.label}
