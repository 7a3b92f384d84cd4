"""Scenes to SCENE messages. The same scene on the same board always gives the same bytes."""

import struct
from collections.abc import Iterator

from hushboard.grid.scene import BLACK, Effect, Light, Scene
from hushboard.wiring import BoardFile
from hushboard_firmware import messages
from hushboard_firmware.palette import GAMMA

_HEAD = struct.Struct("<BIB")
_ENTRY = struct.Struct("<7B2H")
_LONGEST_MS = 0xFFFF
_EFFECTS = {
    Effect.STEADY: messages.STEADY,
    Effect.PULSE: messages.PULSE,
    Effect.BLINK: messages.BLINK,
    Effect.FLASH: messages.FLASH,
}
_MS_LIKE_A_LEVEL = 8  # When two lights are compared, this much timing weighs as much as a level of colour.


def gamma(level: int) -> int:
    """What the firmware sends an LED for a colour's level, unless the current cap dims it."""
    return GAMMA[level]


def scene_message(scene: Scene, board: BoardFile) -> bytes:
    leds = board.leds
    visible = {light: _as_sent(light) for light in set(scene.lights.values()) if not _is_dark(light)}
    lit = sorted(
        (leds[cell], visible[light])
        for square, light in scene.lights.items()
        if (cell := (square.column, square.row)) in leds and light in visible
    )
    palette, numbers = _palette(list(dict.fromkeys(light for _, light in lit)))
    message = bytearray(_HEAD.pack(messages.SCENE, scene.cue & 0xFFFFFFFF, len(palette)))
    for light in palette:
        message += _ENTRY.pack(
            _EFFECTS[light.effect], *light.colour, *light.rest, light.period_ms, light.delay_ms
        )
    position = 0
    for led, light in lit:
        if led > position:
            message.extend(_dark_runs(led - position))
        message.append(numbers[light])
        position = led + 1
    return bytes(message)


def _is_dark(light: Light) -> bool:
    return light.colour == BLACK and (light.effect == Effect.STEADY or light.rest == BLACK)


def _as_sent(light: Light) -> Light:
    """Without what its effect ignores, so that lights which look alike share an entry."""
    if light.effect == Effect.STEADY:
        return Light(light.colour, period_ms=0)
    period = min(max(light.period_ms, 1), _LONGEST_MS)
    delay = min(max(light.delay_ms, 0), _LONGEST_MS)
    return light._replace(period_ms=period, delay_ms=delay)


def _dark_runs(count: int) -> Iterator[int]:
    for start in range(0, count, messages.MAX_DARK_RUN):
        yield messages.MAX_ENTRIES + min(count - start, messages.MAX_DARK_RUN)


def _palette(lights: list[Light]) -> tuple[list[Light], dict[Light, int]]:
    """The lights to send, and each light's number among them, from 1.

    With more than the board can hold, the most unlike are kept and the others take the nearest. So a lone
    red warning survives, while the steps of a long fade merge.
    """
    if len(lights) <= messages.MAX_ENTRIES:
        return lights, {light: number for number, light in enumerate(lights, start=1)}
    palette = [lights[0]]
    nearest = {light: (_difference(light, lights[0]), 1) for light in lights}
    while len(palette) < messages.MAX_ENTRIES:
        furthest = max(nearest, key=nearest.__getitem__)
        palette.append(furthest)
        for light, best in nearest.items():
            nearest[light] = min(best, (_difference(light, furthest), len(palette)))
    return palette, {light: number for light, (_, number) in nearest.items()}


def _difference(one: Light, other: Light) -> tuple[bool, int]:
    levels = sum(abs(a - b) for a, b in zip(one.colour + one.rest, other.colour + other.rest, strict=True))
    timing = abs(one.period_ms - other.period_ms) + abs(one.delay_ms - other.delay_ms)
    return one.effect != other.effect, levels * _MS_LIKE_A_LEVEL + timing
