"""A cache for the numbers that a frame's caption, score and panels each ask for."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[[Any, Any], Any])


def once_per_state(method: Method) -> Method:
    """Keep a lesson's result for the latest state. Callers must not change that result."""

    @wraps(method)
    def cached(lesson: Any, state: Any) -> Any:
        kept = vars(lesson).get(method.__qualname__)
        if kept is None or kept[0] is not state:
            kept = vars(lesson)[method.__qualname__] = state, method(lesson, state)
        return kept[1]

    return cast(Method, cached)
