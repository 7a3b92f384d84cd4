"""docs/protocol.md shows a conversation. It must be the one that host and firmware really have."""

import re
from pathlib import Path

from hushboard.board.session import Session
from hushboard.grid.scene import RED, Light
from hushboard.wiring import preset
from hushboard_firmware.frames import READ_SIZE
from tests.rigs.squares import scene

PAGE = Path(__file__).parents[2] / "docs" / "protocol.md"


def conversation(bench):
    lines = []

    def exchange():
        while True:
            sent = session.outgoing()
            bench.write(sent)
            answer = bench.run(10)
            session.receive(answer)
            if not sent and not answer:
                return
            for speaker, data in (("host", sent), ("board", answer)):
                lines.extend((speaker, frame.hex(" ")) for frame in re.findall(b"\x1e[^\x1e]+\x1e", data))
            assert not sent or sent.endswith(b"\x1e" * READ_SIZE)

    session = Session(None)
    session.show(scene(C1=Light(RED)))
    bench.boot(preset("patch"))
    bench.magnet("A1")
    exchange()
    bench.magnet("C2")
    exchange()
    session.beat()
    exchange()
    return lines


def test_the_example_bytes_are_real(bench):
    example = re.findall(
        r"^(host|board) +[A-Z]+ +([0-9a-f ]+)$", PAGE.read_text(encoding="utf-8"), re.MULTILINE
    )
    assert example == conversation(bench)
