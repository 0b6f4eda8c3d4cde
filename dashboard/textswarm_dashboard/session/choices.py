"""What the Cluster page's controls are set to. Each method remembers its own space and settings."""

from collections import defaultdict
from typing import Any

from textswarm.clustering.request import SEED, Request
from textswarm.methods.catalogue import DEFAULT_METHOD, METHODS
from textswarm.spaces import SPACES


class Choices:
    def __init__(self) -> None:
        self.general: dict[str, Any] = {"method": DEFAULT_METHOD, "n_clusters": None, "seed": SEED.default}
        self._by_method: defaultdict[str, dict[str, Any]] = defaultdict(dict)

    @property
    def particular(self) -> dict[str, Any]:
        """The chosen method's space and settings."""
        method = METHODS[self.general["method"]]
        values = self._by_method[method.name]
        if not values:
            values.update({setting.name: setting.default for setting in method.settings}, space=method.space)
        return values

    def reset_method(self) -> None:
        self.particular.clear()

    def request(self, text_settings: dict[str, Any]) -> Request:
        n_clusters = self.general["n_clusters"] or "auto"
        return Request.checked(**self.general | self.particular | text_settings | {"n_clusters": n_clusters})

    def follow(self, request: Request) -> None:
        """Take all that has a control. A model's folder has none: a visitor may not name a path."""
        n_clusters = None if request.n_clusters == "auto" else request.n_clusters
        self.general.update(method=request.method, n_clusters=n_clusters, seed=request.seed)
        space = request.space if request.space in SPACES else request.declaration.space
        self.particular.update(request.settings, space=space)
