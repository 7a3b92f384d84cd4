"""What the players should do next with the pieces, in words and in lights."""

from hushboard.engine.hands import Piece
from hushboard.grid.scene import Layer, Light, stacked
from hushboard.table.handling.errands import Errands
from hushboard.table.handling.handling import Handling
from hushboard.table.handling.masks import masked_homes
from hushboard.table.handling.signals import WRONG, calling, on_their_homes, pulsing

PICK_HINT = "The board lost sight of the pieces. Press Next until the right move is lit."


def hint(handling: Handling) -> str:
    tracker, pieces, gesture = handling.tracker, handling.pieces, handling.gesture
    if tracker.following:
        done = " If each stands there already, press Confirm." * tracker.at_rest
        return f"{Errands(tracker, handling.known).hint()}{masked_homes(pieces, tracker.masked)}{done}"
    if handling.asks_who_is_who:
        return _who_is_who(handling)
    about_the_move = PICK_HINT if tracker.unsure and gesture.readings else gesture.hint
    return handling.reminders.words(pieces) + handling.masks.hint(about_the_move, bool(gesture.readings))


def lights(handling: Handling) -> Layer:
    """The game's whole scene, with the guidance in its place among the layers."""
    tracker, public, light = handling.tracker, handling.public, handling.hands.light
    own = {
        at: Light(piece.colour)
        for at, piece in handling.magnets.items()
        if piece and (at is not piece.home or piece.zone)
    }
    if tracker.following:
        return stacked(Errands(tracker, handling.known).lights(), light(public, own, {}))
    if handling.asks_who_is_who:
        return stacked(calling(_to_check(handling)), light(public, own, {}))
    away = [handling.known[name] for name in (*tracker.moved, *tracker.lifted)]
    homes = {piece.home: pulsing(piece) for piece in away if piece.home}
    if lit := handling.lit:
        scene = light(lit.outcome, stacked(lit.pieces, own, homes), lit.under)
    else:
        scene = light(public, stacked(own, homes), handling.gesture.under)
    questions = {} if lit else handling.masks.lights()
    swaps = handling.reminders.lights(handling.pieces)
    return stacked(questions, swaps, dict.fromkeys(handling.gesture.wrong, WRONG), scene)


def _who_is_who(handling: Handling) -> str:
    tracker = handling.tracker
    why = "The board lost sight of the pieces." if tracker.unsure else "Pieces may have changed places."
    if not tracker.alike:
        return f"{why} If each stands on its own colour, press Confirm."
    swap = " For a swap that was meant, press Next." * bool(handling.gesture.readings)
    return f"{why} Check {on_their_homes(_to_check(handling))}, and press Confirm once they stand so.{swap}"


def _to_check(handling: Handling) -> list[Piece]:
    tracker = handling.tracker
    squares = tracker.occupied if tracker.unsure else tracker.doubtful
    return [piece for piece in handling.pieces if piece.home and piece.home in squares]
