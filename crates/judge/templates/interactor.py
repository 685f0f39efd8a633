"""Plays the judge. It reads the case from a file, and talks to the solution on stdin and stdout."""

import sys
from pathlib import Path
from typing import NoReturn

ACCEPTED, WRONG, BROKEN = 0, 1, 3


def end(status: int, why: str = "") -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(status)


def say(*words: object) -> None:
    print(*words, flush=True)


def hear() -> list[str]:
    return sys.stdin.readline().split() or end(WRONG, "the solution said nothing")


case = Path(sys.argv[1]).read_text().split()

end(BROKEN, "interactor.py has not been filled in: adapt the rest, and remove this line")

# The case is N and a secret from 1 to N. "? X" asks whether the secret is at most X, and "! X" names it.
size, secret = map(int, case)
say(size)
for _ in range(31):
    words = hear()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        end(WRONG, "that is neither a question nor an answer")
    number = int(words[1])
    if words[0] == "!":
        end(ACCEPTED if number == secret else WRONG, f"the secret is {secret}")
    say("yes" if secret <= number else "no")
end(WRONG, "more than 30 questions")
