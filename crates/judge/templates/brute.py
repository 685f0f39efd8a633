"""Prints the right answer. Slow is fine, as long as it is obviously right."""

import sys

sys.exit("brute.py has not been filled in: adapt the rest, and remove this line")

count = int(input())
values = [int(word) for word in input().split()]
print(sum(values))
