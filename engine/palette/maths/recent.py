"""The last few answers to a costly question."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Unlike `lru_cache` on a method, it makes no cycle that would keep a photograph alive."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._answers: dict[Hashable, T] = {}

    @property
    def answers(self) -> Iterable[T]:
        return self._answers.values()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        answer = self._answers.pop(key, None)
        self._answers[key] = answer = compute() if answer is None else answer
        if len(self._answers) > self._size:
            del self._answers[next(iter(self._answers))]
        return answer
