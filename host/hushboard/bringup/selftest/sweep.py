"""A magnet goes over every square, and each turns green as its reed closes."""

from hushboard.bringup.errands import Errand, Kind, Picture
from hushboard.bringup.selftest import reeds
from hushboard.bringup.selftest.faults import CALIBRATE, Fault, Verdict, listed
from hushboard.bringup.selftest.watch import Watch
from hushboard.bringup.workshop import BLUE, GREEN, Workshop
from hushboard.grid.scene import RED, Light
from hushboard.grid.square_set import SquareSet
from hushboard.wiring import BoardFile

_LAST_SQUARE_MS = 300  # Time for the last square to chatter too.
_LIGHTS = {hue: Light(hue.dimmed(share)) for hue, share in ((BLUE, 0.2), (GREEN, 0.5), (RED, 0.5))}


class Sweep:
    def __init__(self, shop: Workshop, wiring: BoardFile, known: SquareSet) -> None:
        """The `known` squares have a fault already."""
        self._shop = shop
        self._wiring = wiring
        self._known = known
        self._wanted = wiring.squares - known - wiring.masked
        self._watch = Watch(shop.probe, wiring)
        self._stirred_at = shop.probe.now_ms

    def run(self, lights_help: bool) -> Verdict:
        verdict, watch = Verdict(), self._watch
        answer = self._until_done()
        verdict.faults += reeds.chattering(watch.chattering & self._wanted)
        verdict.faults += reeds.diodes(watch)
        verdict.faults += reeds.twins(watch)
        if answer == "stop":
            verdict.unchecked.append(f"These squares were not swept: {listed(self._left)}.")
        else:
            verdict.faults += reeds.dead(self._wiring, self._left)
        question = "Was it always the square under the magnet that turned green?"
        any_green = watch.forward & self._wanted
        if lights_help and any_green and not self._shop.confirms(Kind.GREEN_UNDER_THE_MAGNET, question):
            verdict.faults.append(
                Fault("wiring", f"The reeds are not where the board file has them. {CALIBRATE}")
            )
        return verdict

    @property
    def _left(self) -> SquareSet:
        return self._wanted - self._watch.forward - self._watch.backward

    def _until_done(self) -> str:
        text = (
            "Pass one magnet slowly over every blue square until it is green. If some will not, press Enter."
        )
        question = "Has the magnet been over every square that is still blue?"
        answer = "no"
        while answer == "no":
            self._shop.attend(Errand(Kind.SWEEP, text, self._progress()), self._finished)
            self._watch.catch_up()
            answer = (
                self._shop.choose(Kind.SWEPT_ALL, question, ("yes", "no", "stop")) if self._left else "yes"
            )
        return answer

    def _progress(self) -> Picture:
        watch = self._watch
        bad = self._known | (watch.chattering & self._wanted) | watch.backward
        marks = dict.fromkeys(self._wanted, BLUE) | dict.fromkeys(self._wanted & watch.forward, GREEN)
        marks |= dict.fromkeys(bad, RED)
        self._shop.probe.show_soon({at: _LIGHTS[hue] for at, hue in marks.items()})
        return Picture(self._wiring.width, self._wiring.height, marks)

    def _finished(self) -> bool | None:
        watch, now_ms = self._watch, self._shop.probe.now_ms
        before = watch.forward, watch.backward, watch.chattering
        watch.catch_up()
        if before != (watch.forward, watch.backward, watch.chattering):
            self._stirred_at = now_ms
            self._shop.maker.redraw(self._progress())
        return (not self._left and now_ms - self._stirred_at > _LAST_SQUARE_MS) or None
