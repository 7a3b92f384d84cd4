from pathlib import Path

import pytest

from hushboard.files import FileError
from hushboard.grid.grid_text import parse_grid

ROWS = ("1.#=", "..==", "#2==")


def read(text):
    return parse_grid(text, Path("yard.txt"))


def complaints(text):
    with pytest.raises(FileError) as refusal:
        read(text)
    return str(refusal.value).split("\n")


FORMS = {
    "packed": "1.#=\n..==\n#2==",
    "indented, with blank lines": "\n  1.#=  \n\n  ..==\n  #2==\n\n",
    "spaced": "1 . # =\n. . = =\n# 2 = =",
    "in groups": "1. #=\n.. ==\n#2 ==",
    "commas": "1,.,#,=\n.,.,=,=\n#,2,=,=",
    "semicolons, padded": "1;.;#;=;;\n.;.;=;=;;\n#;2;=;=;;\n;;;;;",
    "tabs": "1\t.\t#\t=\n.\t.\t=\t=\n#\t2\t=\t=",
    "quoted": '"1", ".", "#", "="\n".", ".", "=", "="\n"#", "2", "=", "="',
    "a blank first column": ",1,.,#,=\n,.,.,=,=\n,#,2,=,=",
    "a title": "Our yard, second try\n1.#=\n..==\n#2==",
    "letters": "A,B,C,D\n1,.,#,=\n.,.,=,=\n#,2,=,=",
    "letters and numbers": "Yard\n,a,b,c,d\n1,1,.,#,=\n2,.,.,=,=\n3,#,2,=,=\n,a,b,c,d",
    "numbers before packed rows": "01 1.#=\n02 ..==\n03 #2==",
    "numbers and a tab": "\tABCD\n1\t1.#=\n2\t..==\n3\t#2==",
    "fenced": "```text\n1.#=\n..==\n#2==\n```",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_way_of_typing_a_grid_reads_the_same(form):
    assert read(FORMS[form]) == ROWS


def test_sites_down_the_first_column_are_not_taken_for_row_numbers():
    assert read("1.\n2.\n3.\n4.") == read("A,B\n1,.\n2,.\n3,.\n4,.") == ("1.", "2.", "3.", "4.")


def test_a_first_column_that_could_be_either_is_not_guessed_at():
    (complaint,) = complaints("1,.,#\n2,.,.\n3,=,=")
    assert "could be row numbers or sites. Add a line of column letters" in complaint


def test_every_fault_is_named_with_its_line_and_square():
    assert complaints("....\n\n...\n.x..\n.....\n....") == [
        "yard.txt:3: row 2 has 3 squares but the others have 4. Add the missing square.",
        "yard.txt:4: B3 is 'x'. Use . for floor, = for road, # for a structure and 1 to 4 for a site.",
        "yard.txt:5: row 4 has 5 squares but the others have 4. Remove the extra square.",
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "the grid is empty"),
        ("#,,#\n.,.,.", "1: B1 is blank"),
        ("# #.\n## .\n## .", "1: row 1 is spaced unlike the others"),
        ("XXOX\n..==\n..==", "1: A1 is 'X'"),
        ("A,B,C\n.,.\n", "2: row 1 has 2 squares but there are 3 column letters"),
        ("1 ..\n2 ..\n4 ..\n5 ..\n6 ..", "3: row 3 starts with '4'"),
        ("..\n..\nAB\n..", "3: A3 is 'A'"),
        ("." * 65, "the grid is 65×1. Make it at most 64×64"),
        (".\n" * 65, "the grid is 1×65"),
        ("," + "." * 200_000, "1: this is not a row of squares"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_for_sure_is_refused(text, complaint):
    (found,) = complaints(text)
    assert complaint in found


def test_the_largest_grid_may_have_letters_and_numbers():
    letters = [first + last for first in ("", "A", "B") for last in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"][:64]
    lines = [",".join(["", *letters]), *(f"{number}" + ",." * 64 for number in range(1, 65))]
    assert read("\n".join(lines)) == ("." * 64,) * 64
