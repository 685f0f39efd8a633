#!/bin/sh
# Prints the tables of docs/performance.md. Needs hyperfine and valgrind.
# Arguments choose parts: first, io, solutions, search, hunts, stress, many, disk.
set -eu
cd "$(dirname "$0")/.."
exec cargo run --quiet --release --package bench -- "$@"
