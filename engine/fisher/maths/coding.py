"""Prefix codes. A message of probability p deserves −log₂ p bits, and gets a whole number."""

import heapq

import numpy as np

from ...arrays import Floats

Code = tuple[str | None, ...]  # each message's word, or None where it is thought impossible


def huffman(p: Floats) -> Code:
    """The prefix code with the least mean length: join the two rarest, until one is left."""
    words = {message: "" for message in range(len(p)) if p[message] > 0}
    groups = sorted((float(p[message]), [message]) for message in words)
    while len(groups) > 1:
        rarest = heapq.heappop(groups), heapq.heappop(groups)
        zeros, ones = sorted(messages for _, messages in rarest)
        words |= {message: "01"[message in ones] + words[message] for message in zeros + ones}
        heapq.heappush(groups, (rarest[0][0] + rarest[1][0], sorted(zeros + ones)))
    return tuple(words.get(message) for message in range(len(p)))


def lengths(code: Code) -> Floats:
    return np.array([np.inf if word is None else len(word) for word in code], float)


def typical(p: Floats, n: int, seed: int) -> list[int]:
    """n messages, as nearly in the proportions p as n allows, in a random order."""
    messages = np.searchsorted(np.cumsum(p), (np.arange(n) + 0.5) / n)
    return [int(each) for each in np.random.default_rng(seed).permutation(messages)]
