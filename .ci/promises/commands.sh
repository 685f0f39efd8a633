# shellcheck shell=bash
# Calls one version of the tool in that version's own workspace, and records its answers.

# No machine is so slow that a right solution meets this time limit.
AMPLE_MS=600000

# Takes milliseconds, and the folders of problem crates.
set_time_limit() {
    local limit=$1 folder
    for folder in "${@:2}"; do
        grep -q '^time-limit-ms = ' "$folder/Cargo.toml"
        sed -i "s/^time-limit-ms = .*/time-limit-ms = $limit/" "$folder/Cargo.toml"
    done
}

# Takes a command's name, and prints a line for each field of its JSON. Times and messages vary, and a
# seed may give another finding in another version. So only `verify` has values, and the rest are types.
# `growth` is null unless a run was slow enough to measure, so it has not even a type.
fields() {
    jq --raw-output --arg command "$1" '
        paths as $path | getpath($path) as $value
        | ($path | map(if type == "number" then "[]" else . end) | join(".")) + ": "
        + if $command == "verify" and ($path[-1] | IN("problem", "case", "verdict"))
          then $value | tojson
          elif $path == ["growth"] then "present"
          else $value | type end'
}

# Takes the first format version that has the call, a name for it, and the tool's arguments.
call() {
    local since=$1 name=$2 stdout status=0
    shift 2
    ((since <= format)) || return 0
    stdout=$("$tool" "$@" </dev/null 2>"$results/../$name.log") || status=$?
    {
        echo "exit $status"
        [[ " $* " != *" --json "* ]] || fields "$1" <<<"$stdout"
    } | sort -u >"$results/command $name"
}

# Like `call`, and also records the name and the link of each problem that the call adds.
call_new() {
    local since=$1 name=$2 before
    ((since <= format)) || return 0
    before=$(grep '^url = ' crates/*/Cargo.toml)
    call "$since" "$name" new "${@:3}"
    comm -13 <(sort <<<"$before") <(grep '^url = ' crates/*/Cargo.toml | sort) >>"$results/command $name"
}

# Takes the tool, its format version, an empty folder, and a folder for the results.
record_commands() {
    local tool=$1 format=$2 spare=$3 results=$4
    local sample=(verify 17836 --case sample-1 --json) search=(stress 17836 --seed 1 --runs 3 --json)
    mkdir "$spare/cases"
    echo '2 1 2' >"$spare/cases/one.in"
    echo 3 >"$spare/cases/one.out"
    jq --null-input '{
        name: "E - Compass", group: "AtCoder - ARC 065", url: "https://atcoder.jp/contests/arc065/tasks/arc065_c",
        timeLimit: 3000, memoryLimit: 256, tests: [{input: "1\n", output: "2\n"}]
    }' >"$spare/task.json"
    set_time_limit "$AMPLE_MS" crates/boj17836

    call 1 help --help
    call 1 version --version
    call 1 unknown-flag verify --no-such-flag
    call 1 list list
    call 2 completions completions bash

    call 1 verify-right "${sample[@]}" --jobs 1
    call 1 verify-wrong "${sample[@]}" -- cat
    call 1 verify-crash "${sample[@]}" -- false
    call 1 verify-flood "${sample[@]}" -- yes
    call 1 verify-no-program "${sample[@]}" -- ./no-such-program
    call 1 verify-no-problem verify 1
    call 1 verify-no-case verify 17836 --case none
    call 1 verify-bad-input verify 17836 --cases "$spare/cases" --json
    call 2 verify-debug "${sample[@]}" --debug
    call 3 verify-fail-fast "${sample[@]}" --fail-fast -- cat
    set_time_limit 100 crates/boj14620
    call 1 verify-slow verify 14620 --case sample-1 --json -- sh -c 'while :; do :; done'

    call 1 stress-clear "${search[@]}"
    call 1 stress-finding "${search[@]}" -- cat
    call 2 stress-reference "${search[@]}" --reference /bin/cat -- cat
    call 2 stress-own-reference "${search[@]}" --reference crates/boj17836/src/main.rs
    call 2 stress-max "${search[@]}" --max
    call 2 stress-max-finding "${search[@]}" --max -- false

    call_new 1 new 1000
    call 1 new-bad-name new 'no name'
    call 1 verify-no-fixtures verify 1000
    call 1 stress-no-parts stress 1000
    call_new 1 new-from 1001 --from "$spare/cases"
    set_time_limit "$AMPLE_MS" crates/boj1001
    echo 'fn main() { println!("3"); }' >crates/boj1001/src/main.rs
    call 1 bundle bundle 1001 --judge boj --output "$spare/Main.rs"
    call 1 verify-submission verify 1001 --submission --json
    call 2 run run 1001 --case sample-1
    call 2 add add 1000 --name two --input "$spare/cases/one.in" --answer "$spare/cases/one.out"
    call 2 add-no-answer add 1000 --name three --input "$spare/cases/one.out"
    call 2 add-no-file add 1000 --input "$spare/none" --answer "$spare/none"
    echo 'fn main() { panic!("on purpose"); }' >crates/boj1001/src/main.rs
    call 1 verify-panic verify 1001 --json
    call 1 bundle-failing bundle 1001
    call 2 run-panic run 1001 --case sample-1
    echo 'fn main() { undefined(); }' >crates/boj1001/src/main.rs
    call 1 verify-errors verify 1001 --json
    call 1 bundle-errors bundle 1001

    call 3 archive archive 1001
    call 3 archive-no-problem archive 1
    call 3 new-archived new 1001
    call_new 1 new-task arc065-e --from "$spare/task.json"
    call_new 2 new-task-link https://atcoder.jp/contests/abc300/tasks/abc300_a
    call_new 3 new-contest https://atcoder.jp/contests/arc066 --tasks e
    call 3 init init "$spare/workspace"
}
