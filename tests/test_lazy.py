import pytest

import fmlearn as fm


@pytest.mark.parametrize("package", [fm, fm.datasets, fm.experiments])
def test_every_public_name_is_listed_and_loads(package):
    for name in package.__all__:
        assert name in dir(package) and getattr(package, name).__name__ == name
    assert not hasattr(package, "nothing")
