import random
import zlib

from hypothesis import given, settings
from hypothesis import strategies as st

from hushboard_firmware.frames import DELIMITER, READ_SIZE, Deframer, frame, padded_frame

EVERY_BYTE = bytes(range(256))
seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)
message = st.binary(min_size=1, max_size=80)


def deframed(bench, *pieces, longest=300):
    return [bytes.fromhex(found) for found in bench.call("deframe", longest, [p.hex() for p in pieces])]


def test_a_frame_carries_the_standard_crc32(bench):
    check = zlib.crc32(b"123456789").to_bytes(4, "little")
    assert bytes.fromhex(bench.call("frame", b"123456789".hex())) == b"\x1e123456789" + check + b"\x1e"


def test_every_byte_travels_and_none_is_ctrl_c_ctrl_d_or_enter(bench):
    sent = bytes.fromhex(bench.call("frame", EVERY_BYTE.hex()))
    assert not set(sent) & set(b"\x03\x04\r")
    assert deframed(bench, sent) == [EVERY_BYTE]


def test_a_frame_may_arrive_a_byte_at_a_time(bench):
    assert deframed(bench, *(bytes([byte]) for byte in frame(EVERY_BYTE))) == [EVERY_BYTE]


def test_modem_commands_and_half_a_frame_cost_only_themselves(bench):
    stream = b"AT+GCAP\r\n" + frame(b"one") + frame(b"torn")[:5] + frame(b"two") + b"\x1f" + frame(b"three")
    assert deframed(bench, stream) == [b"one", b"two", b"three"]


def test_a_frame_too_long_for_the_buffer_is_dropped(bench):
    stream = frame(b"x" * 11) + frame(b"x" * 5000) + frame(b"x" * 10)
    assert deframed(bench, stream, longest=10) == [b"x" * 10]


def test_a_sound_frame_with_more_stuck_to_it_is_dropped(bench):
    assert deframed(bench, frame(b"x" * 10)[:-1] + b"more\x1e", longest=10) == []


def test_no_flipped_bit_gets_through(bench):
    sound = frame(b"K17\x03 closed")
    damaged = [
        sound[:at] + bytes([sound[at] ^ 1 << bit]) + sound[at + 1 :] + b"\x1e"
        for at in range(1, len(sound) - 1)
        for bit in range(8)
    ]
    assert deframed(bench, *damaged, frame(b"end")) == [b"end"]


def test_both_interpreters_frame_alike(bench):
    chance = random.Random(1)
    for _ in range(100):
        sent = chance.randbytes(chance.randint(1, 200))
        assert bench.call("frame", sent.hex()) == frame(sent).hex()


@seeded
@given(st.lists(st.tuples(st.binary(max_size=40), message), max_size=6), st.integers(1, 64))
def test_messages_survive_any_junk_between_them_in_reads_of_any_size(parts, size):
    stream = b"".join(junk + frame(sent) for junk, sent in parts)
    deframer = Deframer(80)
    found = [each for at in range(0, len(stream), size) for each in deframer.messages(stream[at : at + size])]
    assert found == [sent for _, sent in parts]


@seeded
@given(st.integers(0, READ_SIZE - 1), message)
def test_padding_completes_the_picos_read_whatever_came_before(already_there, sent):
    stream = bytes([DELIMITER]) * already_there + padded_frame(sent)
    assert Deframer(80).messages(stream[: len(stream) // READ_SIZE * READ_SIZE]) == [sent]
