"""Exits with 0 only if the input keeps every limit of the statement.

With it, a finding is shrunk and a sample is grown to the largest size. It is optional: delete it to do without.
"""

import sys


def numbers(count: int, least: int, most: int) -> list[int]:
    """The next line, which has to be so many numbers within these limits."""
    values = [int(word) for word in input().split()]
    assert len(values) == count and all(least <= value <= most for value in values)
    return values


(count,) = numbers(1, 1, 100_000)
numbers(count, 1, 10**9)
assert not sys.stdin.read().strip()
