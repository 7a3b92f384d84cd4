"""All that is promised, as the code has it now."""

from functools import cache
from pathlib import Path

from tests.interface import files, games, programs, python

PROMISED = Path(__file__).with_name("promised.txt")
_HEADING = """\
All that Hushboard promises to keep, as docs/promises.md explains. `python -m tests.interface` writes this.
A key with a value after = is optional, and has that default. (1..9) is a range, or a length.
"""


@cache
def topics():
    return [topic for part in (python, programs, games, files) for topic in part.topics()]


def listing():
    sections = ("".join(f"{item.line}\n" for item in topic.items) for topic in topics())
    return _HEADING + "".join(
        f"\n## {topic.title}\n{section}" for topic, section in zip(topics(), sections, strict=True)
    )
