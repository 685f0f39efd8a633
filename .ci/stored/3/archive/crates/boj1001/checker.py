"""Decides whether an output is right, where a problem has several right answers."""

import sys
from pathlib import Path
from typing import NoReturn

ACCEPTED, WRONG, BROKEN = 0, 1, 3


def end(status: int, why: str = "") -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(status)


case, output, answer = (Path(name).read_text(errors="replace").split() for name in sys.argv[1:4])

# Reject with end(WRONG, why). A failed assert would read as a broken checker.
if sorted(output) != sorted(answer):
    end(WRONG, "these are not the answer's words")
end(ACCEPTED)
