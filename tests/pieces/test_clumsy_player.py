"""A clumsy player gets through whole games, and his witness would notice if the table let him down."""

from collections import Counter
from dataclasses import replace

import pytest

from hushboard.engine.catalogue import games
from hushboard.pieces.magnets import Magnets
from hushboard.pieces.tracker import Tracker
from hushboard.table import handling
from hushboard.table.last_preview import LastPreview
from hushboard.table.reminders import Reminders
from hushboard.table.tabletop import Tabletop
from tests.pieces.clumsy import fumbles
from tests.pieces.clumsy.evenings import EVENINGS, ROTA, play
from tests.pieces.clumsy.witness import Revealed, Stuck, Unmeant

MOST_GAMES_TO_CATCH = 40
_refresh, _take, _resume = Tabletop.refresh, Tabletop.take, Tracker.resume


def test_he_plays_every_game_that_has_pieces():
    assert {evening.game for evening in EVENINGS.values()} == {
        name for name, rules in games().items() if rules.hands
    }


def test_the_first_games_of_the_long_run_have_every_fumble_and_no_fault():
    seen = sum((play(name, seed) for seed, name in enumerate(ROTA)), Counter())
    kinds = fumbles.STYLES | fumbles.WHILE_CALLED | fumbles.HARMLESS | fumbles.UPSETS
    others = {"double press", "quick reply", "move while unplugged", "news in mid-move", "undo"}
    assert {fumble.__name__.replace("_", " ") for fumble in kinds} | others <= seen.keys()
    assert seen["moves lit unasked"] > 3 * seen["moves put back and made again"] > 0


def guesses(self, square):
    self.put(square, frozenset(sorted(self.aloft, key=str)[:1]) or self._newcomer())


def obeys_any_press(self, event):
    _take(self, replace(event, occupied=self._occupied) if hasattr(event, "button") else event)


def lights_what_would_come_of_it(self, peoples_seats):
    _refresh(self, peoples_seats)
    if self.handling and (lit := self.handling.lit):
        trial = self._match.trial()
        trial.play(lit.seat, lit.action)
        self.board.show(trial.rules.scene(trial.public))


def trusts_after_a_gap(self, occupied):
    _resume(self, occupied)
    self.unsure = False


SPECTER, RAID, HUNGER = "specter-ops basic", "night-raid", "hunger-games"
PLANTED = {
    **{
        f"two in the air are guessed at in {name}": (Unmeant, name, Magnets, "place", guesses)
        for name in EVENINGS
    },
    "Confirm does not wait for a steady preview": (Unmeant, RAID, handling, "STEADY_SECONDS", 0),
    "a stale press counts": (Unmeant, SPECTER, Tabletop, "take", obeys_any_press),
    "a preview is resolved": (Revealed, SPECTER, Tabletop, "refresh", lights_what_would_come_of_it),
    "a spot is previewed": (Revealed, RAID, Tabletop, "refresh", lights_what_would_come_of_it),
    "a quick reply loses the first move": (Stuck, HUNGER, LastPreview, "is_overtaken", False),
    "a swap while unplugged passes": ((Stuck, Unmeant), RAID, Tracker, "resume", trusts_after_a_gap),
    "a swap of colours passes": (Stuck, SPECTER, Reminders, "ask_for_a_check", False),
    "holding Next does nothing": (Stuck, RAID, handling.Handling, "cancel", lambda _: None),
    "any magnet will do for an errand": (
        Stuck,
        HUNGER,
        Tracker,
        "_may_be_home",
        lambda t, p: t.homes[p] in t.suspects,
    ),
    "no home is named after a sweep": (Stuck, RAID, handling.Handling, "wanted", ()),
}


@pytest.mark.parametrize("bug", PLANTED)
def test_a_planted_bug_is_caught(monkeypatch, bug):
    fault, name, *patch = PLANTED[bug]
    monkeypatch.setattr(*patch)
    # The rarest fumbles come oftener, so that few games are needed.
    monkeypatch.setattr(fumbles, "UPSETS", dict.fromkeys(fumbles.UPSETS, 20))
    monkeypatch.setitem(fumbles.WHILE_CALLED, fumbles.wrong_piece, 5)
    with pytest.raises(fault):
        play_until(fault, name)


def play_until(fault, name):
    """A bug may break another invariant first."""
    for seed in range(MOST_GAMES_TO_CATCH):
        try:
            play(name, seed)
        except (Revealed, Stuck, Unmeant) as found:
            if isinstance(found, fault):
                raise
