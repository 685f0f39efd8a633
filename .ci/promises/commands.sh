# shellcheck shell=bash
# Calls one version of the tool in that version's own workspace, and records its answers.

# A line for each field of the JSON. Times, messages and findings vary, so those give only their types.
fields() {
    jq --raw-output '
        paths as $path | getpath($path) as $value
        | ($path | map(if type == "number" then "[]" else . end) | join(".")) + ": "
        + if $path[-1] | IN("problem", "case", "verdict", "seed") then $value | tojson else $value | type end'
}

# Takes the first format version that has the call, a name for it, and the tool's arguments.
call() {
    local since=$1 name=$2 stdout status=0
    shift 2
    ((since <= format)) || return 0
    stdout=$("$tool" "$@" </dev/null 2>"$results/../$name.log") || status=$?
    {
        echo "exit $status"
        [[ " $* " != *" --json "* ]] || fields <<<"$stdout"
    } | sort -u >"$results/command $name"
}

# Takes the tool, its format version, an empty folder, and a folder for the results.
record_commands() {
    local tool=$1 format=$2 spare=$3 results=$4
    local sample=(verify 17836 --case sample-1 --json) search=(stress 17836 --seed 1 --runs 3 --json)
    mkdir "$spare/cases"
    echo '2 1 2' >"$spare/cases/one.in"
    echo 3 >"$spare/cases/one.out"

    call 1 help --help
    call 1 version --version
    call 1 unknown-flag verify --no-such-flag
    call 1 list list
    call 2 completions completions bash

    call 1 verify-right "${sample[@]}" --jobs 1
    call 1 verify-wrong "${sample[@]}" -- cat
    call 1 verify-crash "${sample[@]}" -- false
    call 1 verify-flood "${sample[@]}" -- yes
    call 1 verify-slow "${sample[@]}" -- sh -c 'while :; do :; done'
    call 1 verify-no-program "${sample[@]}" -- ./no-such-program
    call 1 verify-no-problem verify 1
    call 1 verify-no-case verify 17836 --case none
    call 1 verify-bad-input verify 17836 --cases "$spare/cases" --json
    call 2 verify-debug "${sample[@]}" --debug
    call 3 verify-fail-fast "${sample[@]}" --fail-fast -- cat

    call 1 stress-clear "${search[@]}"
    call 1 stress-finding "${search[@]}" -- cat
    call 2 stress-reference "${search[@]}" --reference /bin/cat
    call 2 stress-max "${search[@]}" --max
    call 2 stress-max-finding "${search[@]}" --max -- false

    call 1 new new 1000
    call 1 new-bad-name new 'no name'
    call 1 verify-no-fixtures verify 1000
    call 1 stress-no-parts stress 1000
    call 1 new-from new 1001 --from "$spare/cases"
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
    call 3 init init "$spare/workspace"
}
