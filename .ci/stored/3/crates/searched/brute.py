"""Prints the right answer. Slow is fine, as long as it is obviously right."""

import sys

count = int(input())
values = [int(word) for word in input().split()]
print(sum(values))
