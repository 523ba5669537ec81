import pytest

from tests.simulation.recall import curve_work_recalled


@pytest.fixture(autouse=True, scope="module")
def _curve_work_once():
    """Every node of a table repeats the same multiplications and checks, and so do tables with one seed."""
    with curve_work_recalled():
        yield
