"""Thirty identical magnets and a clumsy hand: the table never guesses, and can always be put right."""

from collections import Counter
from dataclasses import replace

import pytest

from hushboard.engine import accounts
from hushboard.pieces import motions, tracker
from hushboard.pieces.magnets import Magnets
from tests.pieces import skirmish
from tests.pieces.clumsy import Clumsy

GAMES = 15
ACTIVATIONS = 25


def play(games):
    seen = Counter()
    for seed in range(games):
        player = Clumsy(seed)
        for _ in range(ACTIVATIONS):
            player.activation()
        seen += player.seen
    return seen


def test_no_move_is_confirmed_with_a_wrong_identity_and_the_table_never_sticks(request):
    games = request.config.getoption("games") or GAMES
    seen = play(games)
    print(f"\n{games * ACTIVATIONS} activations: {dict(seen.most_common())}")
    assert min(seen["lit unasked"], seen["asked"]) > seen["put back"] > 0


def takes_the_first_that_was_lifted(self, square):
    self.put(square, frozenset(sorted(self.aloft, key=str)[:1]) or self._newcomer())


def forgets_moves_in_progress(self, homes):
    self._set_homes(homes)
    self.trust_homes()
    self.call_home()


def trusts_the_only_legal_account(*arguments):
    found = accounts.accounts(*arguments)
    return replace(found, certain=len(found.possible) == 1 and not found.possible[0].left)


PLANTED = {
    "two in the air are guessed at": (Magnets, "place", takes_the_first_that_was_lifted),
    "a quick exchange passes for a bump": (tracker, "CHATTER_SECONDS", 1.0),
    "a slide is a new magnet": (motions, "SLIDE_OVERLAP_SECONDS", 0),
    "news forgets moves in progress": (tracker.Tracker, "expect", forgets_moves_in_progress),
    "any magnet on a home will do": (tracker.Tracker, "_may_be_home", lambda t, p: t.homes[p] in t.suspects),
    "one legal account is certain": (skirmish, "accounts", trusts_the_only_legal_account),
    "the other hand is forgotten": (accounts._Inquiry, "_any_joiner", ()),
}


@pytest.mark.parametrize("bug", PLANTED)
def test_a_planted_bug_is_caught(monkeypatch, bug):
    monkeypatch.setattr(*PLANTED[bug])
    with pytest.raises(AssertionError):
        play(GAMES)
