from tests.rigs.installing import no_mpy_cross, owner  # noqa: F401
from tests.rigs.pretend_machine import computer  # noqa: F401
