import numpy as np
import pytest


def awkward_table(kind):
    generator = np.random.default_rng(7)
    data = generator.normal(size=(70, 5))
    if kind == "tied":
        data = generator.integers(0, 4, data.shape).astype(float)
        data[:, 1] = generator.random(70) < 0.1  # an interquartile range of 0
        data[:, 2] = np.arange(70) % 2  # every row has the same density
    elif kind == "constant":
        data[:, 2] = 3.5
    elif kind == "negative":
        data = -np.exp(data) - 40
    elif kind == "duplicate":
        data[30:] = data[generator.integers(0, 4, 40)]
    elif kind == "extreme":
        data[5, 0] = 1e15
    elif kind == "tiny":
        data = data[:6]
    return data


@pytest.fixture(params=["plain", "tied", "constant", "negative", "duplicate", "extreme", "tiny"])
def table(request):
    return awkward_table(request.param)
