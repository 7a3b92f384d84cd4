"""As much of MicroPython's `machine` as the firmware uses."""

from .circuit import CIRCUIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_GPIO_IN = 0xD0000004
_ADC_REFERENCE_MV = 3300


class Pin:
    IN = 0
    OPEN_DRAIN = 2
    PULL_UP = 1
    PULL_DOWN = 2

    def __init__(
        self, number: int, mode: int = IN, pull: int | None = None, value: int | None = None
    ) -> None:
        self.number = number
        self._mode = mode
        if pull == Pin.PULL_UP:
            CIRCUIT.pulled_up |= 1 << number
        if value is not None:
            self(value)

    def __call__(self, value: int | None = None) -> int | None:
        if value is None:
            return CIRCUIT.levels() >> self.number & 1
        if value or self._mode == Pin.IN:
            CIRCUIT.low_outputs &= ~(1 << self.number)
        else:
            CIRCUIT.low_outputs |= 1 << self.number
        return None


class ADC:
    def __init__(self, pin: Pin) -> None:
        self._pin = pin.number

    def read_u16(self) -> int:
        return CIRCUIT.pin_mv(self._pin) * 0xFFFF // _ADC_REFERENCE_MV


class _Registers:
    def __getitem__(self, address: int) -> int:
        if address != _GPIO_IN:
            raise ValueError(f"no register at {address:#x} is modelled")
        return CIRCUIT.levels()


mem32 = _Registers()


class Timer:
    """It fires when the model says so, which is far less often than asked while nothing is happening."""

    PERIODIC = 1

    def __init__(self, _number: int) -> None:
        pass

    def init(self, *, mode: int, freq: int, callback: "Callable[[Timer], object]") -> None:  # noqa: ARG002
        _RUNNING[self] = callback

    def deinit(self) -> None:
        _RUNNING.pop(self, None)


_RUNNING: "dict[Timer, Callable[[Timer], object]]" = {}


def fire_timers() -> None:
    CIRCUIT.ticks += 1
    for timer, callback in _RUNNING.items():
        callback(timer)
