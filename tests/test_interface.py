"""What is offered is promised for good, so adding to it has to be a decision."""

import hushboard


def test_the_public_names():
    assert " ".join(sorted(hushboard.__all__)) == (
        "Colour Dice EVERYONE Effect Game IllegalAction Light Line NOBODY Result Rules Scene Seat Setup "
        "Square UserError new_game"
    )
