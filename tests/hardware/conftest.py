import pytest

from hushboard_hardware.circuits import hub, tile


@pytest.fixture(scope="module")
def netlists():
    return {"hub": hub.circuit().netlist(), "tile": tile.circuit().netlist()}
