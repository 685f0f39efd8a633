"""Prints one random input. Keep it small: most mistakes show on a few values."""

import random
import sys

random.seed(int(sys.argv[1]))

count = random.randint(1, 8)
print(count)
print(*(random.randint(1, 10) for _ in range(count)))
