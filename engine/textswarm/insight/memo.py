"""Measures that several questions share are worked out once for each result."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from textswarm.result import Result

T = TypeVar("T")


def once_per_result(measure: Callable[[Result], T]) -> Callable[[Result], T]:
    """Results never change, so an answer holds for as long as its result lives, and goes with it."""
    answers: WeakKeyDictionary[Result, T] = WeakKeyDictionary()

    @wraps(measure)
    def remembered(result: Result) -> T:
        if result not in answers:
            answers[result] = measure(result)
        return answers[result]

    return remembered
