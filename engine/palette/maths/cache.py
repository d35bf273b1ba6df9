"""A small cache that belongs to one object."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class LRUCache(Generic[T]):
    """Keeps the values last used. Unlike `lru_cache` on a method, it keeps no photograph alive."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: dict[Hashable, T] = {}

    @property
    def values(self) -> Iterable[T]:
        return self._values.values()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        value = self._values.pop(key, None)
        self._values[key] = value = compute() if value is None else value
        if len(self._values) > self._size:
            del self._values[next(iter(self._values))]
        return value
