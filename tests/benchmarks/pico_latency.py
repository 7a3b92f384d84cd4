"""From a reed closing to the last LED showing the scene that answers it."""

import multiprocessing
import random

from hushboard.board import Changed, gamma
from hushboard.grid.scene import BLACK, Effect, Light
from hushboard.grid.square import Square

SEED = 1
TRIALS = 50
REFRESH_MS = 1000
# Spread evenly over a second, hardly a trial would meet the refresh. So half are drawn from this long
# before the next one ends.
NEAR_REFRESH_MS = 30
PATIENCE_MS = 100
HEARTBEAT_TRIALS = 20
JUST_BEFORE_THE_REPORT_MS = (5.5, 7.5)


def trials_ms(table, step):
    """`step.before` must be showing. Each trial runs in a fork, so that one second serves for them all."""
    chance = random.Random(SEED)
    refreshed_at = _in_a_fork(_frame_after, table, table.pico.now_ms + REFRESH_MS)
    spans = [REFRESH_MS, NEAR_REFRESH_MS] * (TRIALS // 2)
    times = []
    for start in sorted(refreshed_at - chance.uniform(0, span) for span in spans):
        table.talk(start - table.pico.now_ms)
        times.append(_in_a_fork(_trial_ms, table, step))
    return times


def behind_a_heartbeat_ms(table, step):
    """One move in about 200 has this bad luck, so 50 trials would seldom show it."""
    chance = random.Random(SEED)

    def trial_ms(beat_in_ms):
        table.session.beat_at = (table.pico.now_ms + beat_in_ms) / 1000
        return _trial_ms(table, step)

    times = []
    for _ in range(HEARTBEAT_TRIALS):
        table.talk(chance.random())
        times.append(_in_a_fork(trial_ms, chance.uniform(*JUST_BEFORE_THE_REPORT_MS)))
    return times


def _frame_after(table, time_ms):
    while table.pico.strips[0].frames[-1].shown_at_ms < time_ms:
        table.talk(1)
    return table.pico.strips[0].frames[-1].shown_at_ms


def _in_a_fork(function, *arguments):
    forking = multiprocessing.get_context("fork")
    results = forking.SimpleQueue()
    child = forking.Process(target=lambda: results.put(function(*arguments)))
    child.start()
    child.join()
    assert child.exitcode == 0, "a trial failed"
    return results.get()


def _trial_ms(table, step):
    def answer(event):
        assert event == Changed(step.square, True)
        table.session.show(step.after)

    pico = table.pico
    lanes = list(zip(pico.strips, _allowed_levels(pico.wiring, step.after), strict=True))
    assert not all(_shows(strip.frames[-1], allowed) for strip, allowed in lanes)
    table.on_event = answer
    closed_at = pico.now_ms
    pico.set_magnet(step.square, True)
    while not all(_shows(strip.frames[-1], allowed) for strip, allowed in lanes):
        assert pico.now_ms < closed_at + PATIENCE_MS, "the LEDs never showed the scene"
        table.talk(1)  # Far less than a frame, so these are the first that show it.
    return max(strip.frames[-1].shown_at_ms for strip in pico.strips) - closed_at


def _allowed_levels(board, scene):
    """For each lane, what each byte may be: one level if its light is steady, or else any that it passes."""
    lights = [Light(BLACK)] * (len(board.led_pins) * board.leds_per_lane)
    for cell, led in board.leds.items():
        lights[led] = scene.lights.get(Square(*cell), Light(BLACK))
    channels = ["RGB".index(channel) for channel in board.settings.colour_order]
    levels = [_levels(light, channel) for light in lights for channel in channels]
    size = 3 * board.leds_per_lane
    return [levels[start : start + size] for start in range(0, len(levels), size)]


def _levels(light, channel):
    rest = light.colour if light.effect is Effect.STEADY else light.rest
    low, high = sorted((light.colour[channel], rest[channel]))
    return range(gamma(low), gamma(high) + 1)


def _shows(frame, allowed):
    return all(byte in levels for byte, levels in zip(frame.data, allowed, strict=True))
