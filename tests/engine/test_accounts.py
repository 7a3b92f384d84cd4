from itertools import permutations
from random import Random

import pytest

from hushboard.engine.accounts import Account, Allowed, accounts
from hushboard.engine.hands import Piece, Position, listed
from hushboard.grid.scene import WHITE
from hushboard.grid.square import Square
from hushboard.grid.square_set import SquareSet

FIELD = SquareSet.rectangle(8, 8)
A1, B1, A3, B3, H8 = map(Square.parse, ["A1", "B1", "A3", "B3", "H8"])
PIECES = [Piece(name, name.upper(), WHITE, Square(column, 0)) for column, name in enumerate("abcdefgh")]
ANYWHERE = Allowed(lambda _name: FIELD)


def test_one_piece_carried_is_certain():
    found = accounts(PIECES, Position({"a": A3}), ANYWHERE)
    assert (found.possible, found.certain, found.hint) == ((Account({"a": A3}),), True, "")


def test_of_two_in_the_air_the_shorter_journeys_come_first():
    found = accounts(PIECES, Position({}, ("b", "a"), SquareSet.of(A3, B3)), ANYWHERE)
    assert [account.moved for account in found.possible] == [{"a": A3, "b": B3}, {"b": A3, "a": B3}]
    assert not found.certain


def test_the_only_legal_account_is_not_certain_since_a_player_may_have_overreached():
    ends = {"a": SquareSet.of(A3), "b": SquareSet.of(B3)}
    found = accounts(PIECES, Position({}, ("a", "b"), SquareSet.of(A3, B3)), Allowed(ends.get))
    assert (len(found.possible), found.certain) == (1, False)


def test_two_magnets_that_only_one_piece_could_reach_are_wrong():
    ends = {"a": FIELD, "b": SquareSet.of(H8)}
    found = accounts(PIECES, Position({}, ("a", "b"), SquareSet.of(A3, B3)), Allowed(ends.get))
    assert (found.possible, found.wrong) == ((), SquareSet.of(A3, B3))


def test_a_lifted_piece_is_waited_for_and_is_never_certain_to_have_left():
    assert accounts(PIECES, Position(lifted=("a",)), ANYWHERE).hint == "Set A down."
    found = accounts(PIECES, Position(lifted=("a",)), Allowed(ANYWHERE.ends, leaving=["a"]))
    assert (found.possible, found.certain, found.in_the_air) == ((Account(left=("a",)),), False, ("a",))


def test_a_newcomer_that_could_be_any_of_two_is_asked_about():
    allowed = Allowed(ANYWHERE.ends, joining=["x", "y"], in_order=False)
    found = accounts(PIECES, Position(unknown=SquareSet.of(A3)), allowed)
    assert [account.joined for account in found.possible] == [{"x": A3}, {"y": A3}]
    assert (found.certain, found.next_to_join) == (False, None)


def test_a_piece_anywhere_in_its_zone_has_not_moved():
    pawn = [Piece("a", "A", WHITE, A1, zone=SquareSet.of(A1, A3))]
    assert accounts(pawn, Position(handled={A3: ("a",)}), ANYWHERE).possible == (Account(),)


@pytest.mark.parametrize("seed", range(60))
def test_it_gives_every_account_that_trying_all_would_or_else_says_that_there_are_too_many(seed):
    rng = Random(seed)
    names = "abcdefgh"[: rng.randint(2, 6)]
    magnets = rng.sample(list(SquareSet.block(range(8), range(1, 8))), len(names))
    ends = {name: SquareSet(rng.sample(list(FIELD), rng.randint(30, 64))) for name in names}
    found = accounts(PIECES, Position({}, tuple(names), SquareSet(magnets)), Allowed(ends.get))
    every = [dict(zip(names, order, strict=True)) for order in permutations(magnets)]
    legal = [moved for moved in every if all(at in ends[name] for name, at in moved.items())]
    if found.too_many:
        assert (found.possible, found.wrong) == ((), SquareSet(magnets))
        assert len(names) > 4
    else:
        assert len(found.possible) == len(legal)
        assert all(account.moved in legal for account in found.possible)


def test_long_lists_are_cut_short():
    assert [listed("abcde"[:count]) for count in (1, 2, 4, 5)] == [
        "a",
        "a and b",
        "a, b, c and d",
        "a, b, c and 2 more",
    ]
