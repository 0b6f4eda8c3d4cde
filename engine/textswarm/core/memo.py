"""Measures that several questions share are worked out once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

Subject = TypeVar("Subject")
Answer = TypeVar("Answer")


def remembered(measure: Callable[[Subject], Answer]) -> Callable[[Subject], Answer]:
    """Results and documents never change, so an answer holds while its subject lives, and goes with it."""
    answers: WeakKeyDictionary[Subject, Answer] = WeakKeyDictionary()

    @wraps(measure)
    def recall(subject: Subject) -> Answer:
        if subject not in answers:
            answers[subject] = measure(subject)
        return answers[subject]

    return recall
