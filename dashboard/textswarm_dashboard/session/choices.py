"""What the Cluster page's controls are set to. Each method remembers its own space and settings."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from textswarm.clustering.request import SEED, Request
from textswarm.methods.catalogue import DEFAULT_METHOD, METHODS
from textswarm.spaces import SPACES
from textswarm.spaces.encoder import MULTILINGUAL_MODEL
from textswarm.spaces.model_files import ENGLISH_MODEL

KNOWN_MODELS = ("", ENGLISH_MODEL, MULTILINGUAL_MODEL)


class Choices:
    def __init__(self) -> None:
        self.general: dict[str, Any] = {"method": DEFAULT_METHOD, "n_clusters": None, "seed": SEED.default}
        self.spacing: dict[str, Any] = {"smoothing": True}
        self.model = ""  # of the meaning space
        self._by_method: defaultdict[str, dict[str, Any]] = defaultdict(dict)

    @property
    def particular(self) -> dict[str, Any]:
        """The chosen method's space and settings."""
        method = METHODS[self.general["method"]]
        values = self._by_method[method.name]
        if not values:
            usual = Request.checked(method=method.name)
            values.update(usual.settings, space=usual.space)
        return values

    def reset_method(self) -> None:
        self.particular.clear()
        self.spacing["smoothing"] = True

    def request(self, text_settings: dict[str, Any]) -> Request:
        n_clusters = self.general["n_clusters"] or "auto"
        chosen = self.general | self.particular | text_settings | {"n_clusters": n_clusters}
        if chosen["space"] == "meaning":
            chosen.setdefault("model", self.model)
        request = Request.checked(**chosen, smoothing=None if self.spacing["smoothing"] else False)
        return replace(request, or_words=True)

    def follow(self, request: Request) -> None:
        """Take all but a model of the project's own: a visitor may not name a path."""
        self.spacing["smoothing"] = request.space_options.smoothing is not False
        self.model = request.space_options.model if request.space_options.model in KNOWN_MODELS else ""
        n_clusters = None if request.n_clusters == "auto" else request.n_clusters
        self.general.update(method=request.method, n_clusters=n_clusters, seed=request.seed)
        space = request.space if request.space in SPACES else request.declaration.space
        self.particular.update(request.settings, space=space)
