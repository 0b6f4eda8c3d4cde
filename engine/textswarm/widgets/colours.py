"""One colour for each cluster, the same in the dashboard and in reports, on light and on dark."""

from functools import cache

import numpy as np

from textswarm.core.arrays import Floats

SET_ASIDE = "#9aa0a6"
DISTINCT = 120  # after this many, colours repeat

_OKABE_ITO = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
# Linear RGB as seen with full colour vision, protanopia, deuteranopia and tritanopia (Machado et al., 2009).
_VISION = np.array(
    [
        np.eye(3),
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ]
)
# The two steps from linear RGB to Oklab, in which distance is close to perceived difference.
_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
_OKLAB = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])


def colour(cluster: int) -> str:
    return SET_ASIDE if cluster < 0 else _palette()[cluster % DISTINCT]


def appearance(colours: list[str]) -> Floats:
    """Oklab coordinates, by kind of colour vision and then by colour."""
    rgb = np.array([list(bytes.fromhex(code[1:])) for code in colours]) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    seen = np.clip(linear @ _VISION.transpose(0, 2, 1), 0, 1)
    return np.cbrt(seen @ _CONES.T) @ _OKLAB.T


@cache
def _palette() -> list[str]:
    """After Okabe and Ito's, each colour is the farthest from all before it, for whoever sees it worst."""
    levels = range(0, 256, 17)
    codes = [SET_ASIDE, *_OKABE_ITO]
    given = len(codes)
    codes += [f"#{red:02x}{green:02x}{blue:02x}" for red in levels for green in levels for blue in levels]
    seen = appearance(codes)
    lightness, chroma = seen[0, :, 0], np.hypot(seen[0, :, 1], seen[0, :, 2])
    usable = (lightness > 0.48) & (lightness < 0.82) & (chroma > 0.06) & (chroma < 0.19)
    gap = np.where(usable, np.inf, -1.0)
    chosen = []
    for turn in range(DISTINCT + 1):
        chosen.append(turn if turn < given else int(gap.argmax()))
        distance = np.linalg.norm(seen - seen[:, [chosen[-1]]], axis=2)
        # Halved, so that colours also stay well apart for the many who see them all.
        gap = np.minimum(gap, np.minimum(distance[0] / 2, distance[1:].min(axis=0)))
    return [codes[index] for index in chosen[1:]]
