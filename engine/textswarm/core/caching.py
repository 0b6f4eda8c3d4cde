"""Keeping what is costly: on disk between runs, and in memory for as long as its subject lives."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary

import platformdirs

Subject = TypeVar("Subject")
Answer = TypeVar("Answer")
CACHE_VARIABLE = "TEXTSWARM_CACHE"


def cache_folder(kind: str) -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("textswarm")) / kind


def remembered(measure: Callable[[Subject], Answer]) -> Callable[[Subject], Answer]:
    """Results and documents never change, so an answer holds while its subject lives, and goes with it."""
    answers: WeakKeyDictionary[Subject, Answer] = WeakKeyDictionary()

    @wraps(measure)
    def recall(subject: Subject) -> Answer:
        if subject not in answers:
            answers[subject] = measure(subject)
        return answers[subject]

    return recall
