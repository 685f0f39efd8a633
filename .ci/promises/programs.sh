# shellcheck shell=bash
# Runs the programs in `programs`, which between them use what the manual shows of io-util.
# The `text` block of a program's header is its small input, and the other inputs are made from that.

# Takes a program, and writes its inputs to the current folder.
make_inputs() {
    awk '/^\/\/! ```/ { inside = !inside; next } inside { print substr($0, 5) }' "$1" >small
    # This takes the reader three reads.
    awk '{ text = text $0 "\n" } END { for (size = 0; size < 130000; size += length(text)) printf "%s", text }' \
        small >large
    { cat small && printf '99999999999999999999 \xff x\n'; } >bad
    sed -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/' small >saved-on-windows
}

# Takes a binary and an input, and prints the exit status and a checksum of stdout.
run_program() (
    local status=0
    # These stop an endless loop. They count CPU seconds and KiB, so a busy machine does not trip them.
    ulimit -t 60 -f 100000
    "./$1" <"$2" >"$1.$2.out" 2>"$1.$2.err" || status=$?
    echo "exit $status, stdout $(cksum <"$1.$2.out")"
)

# Takes `fast` or `plain`, and prints the results with that build of io-util.
ask_programs() (
    local build=$1 flags=() program name input
    mkdir "${logs:?}/$build"
    cd "$logs/$build" || exit
    [[ $build == fast ]] || flags=(--cfg 'feature="plain"')
    rustc --edition 2021 "${flags[@]}" --crate-type lib --crate-name io_util "${checkout:?}/crates/io-util/src/lib.rs"
    for program in "${promises:?}"/programs/*.rs; do
        name=$(basename "$program" .rs)
        # Cargo does not know these programs, so this build lints them too.
        if ! clippy-driver -D warnings --edition 2021 -C strip=debuginfo --extern io_util=libio_util.rlib "$program"; then
            echo "$name $build: does not compile"
            continue
        fi
        echo "$name $build: compiles"
        make_inputs "$program"
        for input in small large bad saved-on-windows; do
            echo "$name $build $input: $(run_program "$name" "$input")"
        done
    done
)
