"""Plays the judge. It reads the case from a file, and talks to the solution on stdin and stdout."""

import sys
from typing import NoReturn

ACCEPTED, WRONG, BROKEN = 0, 1, 3


def end(status: int, why: str = "") -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(status)


def hear() -> list[str]:
    return sys.stdin.readline().split() or end(WRONG, "the solution said nothing")


with open(sys.argv[1]) as file:
    case = file.read().split()

# Hold the dialogue here, with hear() and print(..., flush=True), up to end(ACCEPTED) or end(WRONG, why).
print(case[0], flush=True)
end(ACCEPTED if hear() == case[:1] else WRONG)
