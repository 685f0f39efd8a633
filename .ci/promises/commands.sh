# shellcheck shell=bash
# Calls the tool as the manual shows. `watch` and `new --listen` are left out, as they do not end.

# No machine is so slow that a right solution meets this time limit.
AMPLE_MS=600000

# Takes a problem and milliseconds.
set_time_limit() {
    grep -q '^time-limit-ms = ' "crates/$1/Cargo.toml"
    sed -i "s/^time-limit-ms = .*/time-limit-ms = $2/" "crates/$1/Cargo.toml"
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

# Takes a name for the call, and the tool's arguments. Prints the exit status and the fields of any JSON.
call() {
    local name=$1 status=0
    shift
    judge "$@" </dev/null >"${logs:?}/$name.out" 2>"$logs/$name.err" || status=$?
    {
        echo "exit $status"
        [[ " $* " != *" --json "* ]] || fields "$1" <"$logs/$name.out"
    } | sort -u | sed "s/^/$name: /"
}

# Like `call`, and also prints the name and the link of each problem that the call adds.
call_new() {
    local name=$1 before
    before=$(grep '^url = ' crates/*/Cargo.toml | sort)
    call "$name" new "${@:2}"
    grep '^url = ' crates/*/Cargo.toml | sort | comm -13 <(echo "$before") - | sed "s/^/$name: /"
}

# Runs in a workspace that has boj14620 and boj17836.
ask_commands() {
    local sample=(verify 17836 --case sample-1 --json) search=(stress 17836 --seed 1 --runs 3 --json)
    mkdir "${scratch:?}/cases"
    echo '2 1 2' >"$scratch/cases/one.in"
    echo 3 >"$scratch/cases/one.out"
    jq --null-input '{
        name: "E - Compass", group: "AtCoder - ARC 065", url: "https://atcoder.jp/contests/arc065/tasks/arc065_c",
        timeLimit: 3000, memoryLimit: 256, tests: [{input: "1\n", output: "2\n"}]
    }' >"$scratch/task.json"
    set_time_limit boj17836 "$AMPLE_MS"

    call help --help
    call version --version
    call unknown-flag verify --no-such-flag
    call list list
    call completions completions bash

    call verify-right "${sample[@]}" --jobs 1
    call verify-wrong "${sample[@]}" -- cat
    call verify-crash "${sample[@]}" -- false
    call verify-flood "${sample[@]}" -- yes
    call verify-no-program "${sample[@]}" -- ./no-such-program
    call verify-no-problem verify 1
    call verify-no-case verify 17836 --case none
    call verify-bad-input verify 17836 --cases "$scratch/cases" --json
    call verify-debug "${sample[@]}" --debug
    call verify-fail-fast "${sample[@]}" --fail-fast -- cat
    set_time_limit boj14620 100
    call verify-slow verify 14620 --case sample-1 --json -- sh -c 'while :; do :; done'

    call stress-clear "${search[@]}"
    call stress-finding "${search[@]}" -- cat
    call stress-reference "${search[@]}" --reference /bin/cat -- cat
    call stress-own-reference "${search[@]}" --reference crates/boj17836/src/main.rs
    call stress-max "${search[@]}" --max
    call stress-max-finding "${search[@]}" --max -- false

    call_new new 1000
    call new-bad-name new 'no name'
    call verify-no-fixtures verify 1000
    call stress-no-parts stress 1000
    call_new new-from 1001 --from "$scratch/cases"
    set_time_limit boj1001 "$AMPLE_MS"
    echo 'fn main() { println!("3"); }' >crates/boj1001/src/main.rs
    call bundle bundle 1001 --judge boj --output "$scratch/Main.rs"
    call verify-submission verify 1001 --submission --json
    call run run 1001 --case sample-1
    call add add 1000 --name two --input "$scratch/cases/one.in" --answer "$scratch/cases/one.out"
    call add-no-answer add 1000 --name three --input "$scratch/cases/one.out"
    call add-no-file add 1000 --input "$scratch/none" --answer "$scratch/none"
    echo 'fn main() { panic!("on purpose"); }' >crates/boj1001/src/main.rs
    call verify-panic verify 1001 --json
    call bundle-failing bundle 1001
    call run-panic run 1001 --case sample-1
    echo 'fn main() { undefined(); }' >crates/boj1001/src/main.rs
    call verify-errors verify 1001 --json
    call bundle-errors bundle 1001

    call archive archive 1001
    call archive-no-problem archive 1
    call new-archived new 1001
    call_new new-task arc065-e --from "$scratch/task.json"
    call_new new-task-link https://atcoder.jp/contests/abc300/tasks/abc300_a
    call_new new-contest https://atcoder.jp/contests/arc066 --tasks e
    call init init "$scratch/workspace"

    call new-model new every-read --model
    set_time_limit every-read "$AMPLE_MS"
    cp "${promises:?}/model.rs" crates/every-read/tests/model/main.rs
    call model stress every-read --seed 1 --runs 20
}
