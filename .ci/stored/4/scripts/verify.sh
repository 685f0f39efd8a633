#!/bin/sh
# `judge verify` on this workspace, from any folder. Paths in the arguments stay relative to the
# folder that it is called from.
set -eu
JUDGE_WORKSPACE=$(dirname "$(dirname "$(readlink -f -- "$0")")")
export JUDGE_WORKSPACE
exec judge verify "$@"
