"""The checks in their order: those that need no hands, the LED patterns, the sweep and the buttons."""

from collections.abc import Iterator

from hushboard.board import Button
from hushboard.board.readout import LEAST_SUPPLY_VOLTS
from hushboard.bringup.errands import Errand, Kind
from hushboard.bringup.probe import Probe
from hushboard.bringup.selftest import reeds
from hushboard.bringup.selftest.faults import CALIBRATE, Fault, Verdict
from hushboard.bringup.selftest.lights import LightsTest
from hushboard.bringup.selftest.sweep import Sweep
from hushboard.bringup.selftest.watch import Watch
from hushboard.bringup.workshop import Workshop
from hushboard.grid.square_set import NOWHERE
from hushboard.wiring import BoardFile
from hushboard.wiring.settings import LONGEST_SETTLE_US

_WATCH_MS = 1000


def check_unattended(probe: Probe, wiring: BoardFile) -> Verdict:
    """The board must be empty."""
    return _unattended(probe, wiring)[0]


def check_with_maker(shop: Workshop, wiring: BoardFile) -> Verdict:
    shop.maker.heading("1 of 4: the empty board")
    shop.attend(Errand(Kind.CLEAR, "Take every magnet off the board, and press Enter."), lambda: None)
    verdict, wiring = _unattended(shop.probe, wiring)
    told = 0

    def next_step(title: str) -> None:
        """Tells of faults at once, since a board with one may not last until the end."""
        nonlocal told
        for fault in verdict.faults[told:]:
            shop.maker.tell(f"Found: {fault.message}")
        told = len(verdict.faults)
        shop.maker.heading(title)

    next_step("2 of 4: the LEDs")
    lit = NOWHERE
    if any(fault.kind == "led-supply" for fault in verdict.faults):
        verdict.unchecked.append("The LEDs were not tried, for want of their supply.")
    elif connected := wiring.squares - verdict.squares("missing-tile"):
        lights = LightsTest(shop, wiring, connected)
        verdict.faults += lights.faults()
        wiring, lit = lights.wiring, lights.working

    next_step("3 of 4: the reeds")
    if verdict.squares("stuck-line") and not wiring.tiles:
        verdict.unchecked.append(
            "The reeds were not swept: a line that is held low falsifies all the others."
        )
    else:
        known = verdict.squares("stuck", "stuck-line", "chattering", "missing-tile")
        swept = Sweep(shop, wiring, known).run(lights_help=bool(lit))
        verdict.faults += swept.faults
        verdict.unchecked += swept.unchecked

    next_step("4 of 4: the buttons")
    shop.probe.start(wiring)
    verdict.faults += _buttons(shop, wiring)
    return verdict


def _watched(probe: Probe, wiring: BoardFile) -> Watch:
    watch = Watch(probe, wiring)
    probe.wait(_WATCH_MS)
    watch.catch_up()
    return watch


def _unattended(probe: Probe, wiring: BoardFile) -> tuple[Verdict, BoardFile]:
    """Also returns the wiring to go on with."""
    verdict, watch = Verdict(), _watched(probe, wiring)
    settle_us = wiring.settings.settle_us
    if watch.contacts and settle_us < LONGEST_SETTLE_US:
        # A line that is slow to rise looks like a contact with the next one. A real one outlasts any wait.
        hasty, watch = watch, _watched(probe, wiring.changed(settle_us=LONGEST_SETTLE_US))
        if hasty.contacts - watch.contacts:
            wiring = watch.wiring
            cure = (
                f"Raise `settle_us` from {settle_us} (it works at {LONGEST_SETTLE_US}), or shorten the wires."
            )
            verdict.faults.append(Fault("slow-lines", f"The wires are too slow, which makes ghosts. {cure}"))
    verdict.faults += reeds.missing_tiles(watch)
    verdict.faults += _supply(probe, wiring)
    verdict.faults += reeds.bridged_pins(watch)
    verdict.faults += reeds.chattering(watch.chattering - wiring.masked)
    closed = watch.forward | watch.backward
    verdict.faults += reeds.stuck(wiring, closed - watch.chattering - wiring.masked)
    for button, pin in wiring.button_pins.items():
        if button.switch in watch.switches:
            cause = f"Look for a short from GP{pin} to ground, or a button that is turned a quarter round."
            verdict.faults.append(
                Fault("button", f"{button.capitalize()} is down with no finger on it. {cause}")
            )
    return verdict, wiring


def _supply(probe: Probe, wiring: BoardFile) -> Iterator[Fault]:
    for pin in wiring.settings.supply_pins:
        if (volts := probe.read_out().supply_volts) < LEAST_SUPPLY_VOLTS:
            cause = f"Look at the 5 V supply and its wires, and then at the two resistors on GP{pin}."
            yield Fault("led-supply", f"The LED supply reads {volts:.1f} V, not 5. {cause}")


def _buttons(shop: Workshop, wiring: BoardFile) -> Iterator[Fault]:
    pins = wiring.button_pins
    for button in Button:
        if button.switch in shop.probe.closed:
            continue  # It has been reported as stuck.
        pressed = shop.press(button)
        name = button.capitalize()
        if pressed is None:
            yield Fault(
                "button", f"{name} gives no signal. Look at its wires to GP{pins[button]} and to ground."
            )
        elif pressed != button:
            yield Fault("wiring", f"{name} is on GP{pins[pressed]}, not GP{pins[button]}. {CALIBRATE}")
