"""A game with no table round it. Each game's tests add the words of that game."""

import pytest

from hushboard import IllegalAction
from hushboard.engine.codec import to_json


class BareGame:
    def __init__(self, match):
        self.match = match

    def send(self, seat, action):
        self.match.play(seat, self.match.parse(action))

    def act(self, seat, kind, /, **fields):
        self.send(seat, {"type": kind, **fields})

    def refusal(self, seat, kind, /, **fields):
        steps = len(self.match.steps)
        with pytest.raises(IllegalAction) as refused:
            self.act(seat, kind, **fields)
        assert len(self.match.steps) == steps
        return str(refused.value)

    def preview(self, seat, kind, /, **fields):
        action = self.match.parse({"type": kind, **fields})
        self.match.check(seat, action)
        return self.match.rules.preview(self.match.known(seat), seat, action)

    def view(self, seat=None):
        return to_json(self.match.view(seat))

    def log(self, seat=None):
        """Every line that the seat can read, the oldest first."""
        known = self.match.known(seat)
        lines = [self.match.rules.narrate(known, event) for event in self.match.told(seat)]
        return [line.text for line in reversed(lines) if line]
