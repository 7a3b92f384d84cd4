"""A question for a bot and its answer, in a form that can go to another process. It holds one seat's news."""

import sys
import traceback
from collections.abc import Callable
from typing import Any, Protocol, Self

import msgspec

from hushboard.engine.bots import decide, luck
from hushboard.engine.catalogue import find_game
from hushboard.engine.codec import decode_squares, encode, to_json
from hushboard.engine.contract import Setup
from hushboard.engine.match import Match


class Question(msgspec.Struct, frozen=True):
    game: str
    setup: bytes
    seat: str
    level: str
    events: bytes
    """All that the seat was told, but for asides. Like `setup`, it is JSON."""
    seed: str

    @classmethod
    def to(cls, match: Match, seat: str, level: str) -> Self:
        events = [event for event in match.told(seat) if not match.rules.aside(event)][::-1]
        return cls(match.rules.name, encode(match.setup), seat, level, encode(events), str(luck(match, seat)))


class Answer(msgspec.Struct, frozen=True):
    action: Any = None
    """As JSON, or None if the bot failed."""


class Thinker(Protocol):
    def prepare(self) -> None:
        """A question will come."""

    def ask(self, question: Question, then: Callable[[Answer], None]) -> None:
        """One at a time. `then` is called once, on the table's thread, whatever goes wrong."""

    def rest(self) -> None:
        """Forgets any open question, whose `then` is never called."""


class Mind:
    """Answers questions. It keeps each seat's state, so that it need fold only what is new."""

    def __init__(self) -> None:
        self._folded: dict[str, tuple[tuple[str, bytes], list[Any], Any]] = {}

    def answer(self, question: Question) -> Answer:
        try:
            rules, known = find_game(question.game), self._known(question)
            return Answer(to_json(decide(rules, known, question.seat, question.level, int(question.seed))))
        except Exception as error:
            complain(question, error)
            return Answer()

    def _known(self, question: Question) -> Any:
        rules, game = find_game(question.game), (question.game, question.setup)
        shape: Any = list[rules.events]  # type: ignore[name-defined]
        events = msgspec.json.decode(question.events, type=shape, dec_hook=decode_squares)
        same_game, before, state = self._folded.get(question.seat, (None, [], None))
        if same_game != game or events[: len(before)] != before:
            before, state = [], rules.start(msgspec.json.decode(question.setup, type=Setup))
        for event in events[len(before) :]:
            state = rules.apply(state, event)
        self._folded[question.seat] = game, events, state
        return state


def complain(question: Question, error: Exception) -> None:
    """For the game's author. The error's own message is left out, since it may name a secret."""
    where = "".join(traceback.format_tb(error.__traceback__))
    print(
        f"The {question.level} bot of {question.game} failed:\n{where}{type(error).__name__}", file=sys.stderr
    )


class AtOnce:
    """A thinker for a table whose clock is a test's. It holds everything up until it has the answer."""

    def __init__(self) -> None:
        self._mind = Mind()

    def prepare(self) -> None:
        pass

    def ask(self, question: Question, then: Callable[[Answer], None]) -> None:
        then(self._mind.answer(question))

    def rest(self) -> None:
        pass
