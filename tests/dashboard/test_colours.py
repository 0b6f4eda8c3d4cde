import numpy as np
from scipy.spatial.distance import pdist

from textswarm.widgets.colours import DISTINCT, SET_ASIDE, appearance, colour


def least_gap(colours):
    """For whichever kind of colour vision sees them worst. About 0.02 can just be noticed."""
    return min(pdist(seen).min() for seen in appearance(colours))


def test_colours_stay_apart_for_colour_blind_readers():
    assert least_gap([colour(cluster) for cluster in range(10)]) > 0.05
    assert least_gap([colour(cluster) for cluster in range(30)]) > 0.025
    assert least_gap(["#d62728", "#2ca02c"]) < 0.05  # The usual red and green do not.


def test_no_colour_is_repeated_grey_or_lost_in_either_background():
    colours = [colour(cluster) for cluster in range(DISTINCT)]
    assert len({*colours, colour(-1)}) == DISTINCT + 1 and colour(-1) == SET_ASIDE
    lightness = appearance(colours)[0, :, 0]
    assert np.all((lightness > 0.45) & (lightness < 0.85))
