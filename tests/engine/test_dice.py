from collections import Counter

from hushboard.engine.dice import Dice, new_key


def rolls(dice, label, count=20):
    return [dice.roll(label) for _ in range(count)]


def test_a_seed_repeats_its_rolls_and_another_seed_does_not():
    first, again, other = (rolls(Dice(new_key(seed), {}), "attack") for seed in (1, 1, 2))
    assert first == again != other


def test_without_a_seed_every_key_is_new():
    assert new_key() != new_key()


def test_hidden_rolls_do_not_shift_the_public_ones():
    quiet, busy = Dice(new_key(1), {}), Dice(new_key(1), {})
    hidden = rolls(busy, "secret")
    assert rolls(quiet, "attack") == rolls(busy, "attack") != hidden


def test_saved_counts_carry_on_where_the_dice_stopped():
    dice = Dice(new_key(1), {})
    rolls(dice, "attack", 3)
    saved = dict(dice.counts)
    assert rolls(Dice(new_key(1), saved), "attack") == rolls(dice, "attack")
    assert saved == {"attack": 3}


def test_the_faces_are_equally_likely():
    faces = Counter(rolls(Dice(new_key(1), {}), "attack", 6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    # A fair die exceeds this chi-squared value once in a thousand tries.
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 20.5


def test_a_pick_can_be_any_of_the_items():
    dice = Dice(new_key(1), {})
    assert {dice.pick("lot", "abc") for _ in range(30)} == set("abc")
