# shellcheck shell=bash
# Builds the programs of this folder against one version of io-util, and records what they do.
#
# A program is in the folder of the first format version that has all of its items. The `text` block
# of its header is its small input, and the other inputs are made from that.

# Writes each program's inputs into a folder.
make_inputs() {
    local folder=$1 program stem
    for program in "${promises:?}"/*/*.rs; do
        stem=$folder/$(basename "$program" .rs)
        awk '/^\/\/! ```/ { inside = !inside; next } inside { print substr($0, 5) }' "$program" >"$stem.small"
        # This takes the reader three reads.
        awk '{ text = text $0 "\n" } END { for (size = 0; size < 130000; size += length(text)) printf "%s", text }' \
            "$stem.small" >"$stem.large"
        { cat "$stem.small" && printf '99999999999999999999 \xff x\n'; } >"$stem.bad"
        head -c "$(($(wc -c <"$stem.small") / 2))" "$stem.small" >"$stem.cut"
        : >"$stem.empty"
        # Two files that were saved on Windows, with a byte order mark each.
        sed --separate -e '1s/^/\xef\xbb\xbf/' -e 's/$/\r/' "$stem.small" "$stem.small" >"$stem.joined"
        iconv -f UTF-8 -t UTF-16 "$stem.small" >"$stem.utf16"
    done
}

# Fails if a function that a release has made public is in no program.
check_coverage() {
    local name status=0
    for name in $(cd "$1/crates/io-util/src" && grep -ohP 'pub fn \K\w+' entry.rs error.rs output.rs scanner.rs); do
        # `write!` is what calls `write_fmt`.
        if ! grep -qE "(\.|::)${name/write_fmt/write_all}(\(|::<)" "$promises"/*/*.rs; then
            echo "no program in $promises calls io-util's $name" >&2
            status=1
        fi
    done
    return $status
}

# Records stdout and exit status, for each input and each way of giving it.
run_program() (
    local binary=$1 inputs=$2 results=$3 input way
    # These stop an endless loop. They count CPU seconds and KiB, so a busy machine does not trip them.
    ulimit -t 60 -f 100000
    for input in small large bad cut empty joined utf16; do
        for way in file pipe file-to-full pipe-to-full; do
            [[ $way != *full || $input == small || $input == large ]] || continue
            {
                case $way in
                file) "$binary" <"$inputs.$input" ;;
                pipe) "$binary" < <(cat "$inputs.$input") ;;
                file-to-full) "$binary" <"$inputs.$input" >/dev/full ;;
                pipe-to-full) "$binary" < <(cat "$inputs.$input") >/dev/full ;;
                esac && echo "exit 0" || echo "exit $?"
            } >"$results $input $way" 2>/dev/null
        done
    done
)

# Takes the sources, their format version, `fast` or `plain`, the inputs, and a folder for the results.
record_programs() {
    local tree=$1 format=$2 build=$3 inputs=$4 results=$5 program name
    local built=$tree/target/$build flags=() compiler=(rustc --cap-lints allow)
    mkdir -p "$built"
    [[ $build == fast ]] || flags=(--cfg 'feature="plain"')
    rustc --edition 2021 --cap-lints allow "${flags[@]}" --crate-type lib --crate-name io_util \
        --out-dir "$built" "$tree/crates/io-util/src/lib.rs"
    # Cargo does not know these programs, so one of their builds lints them too.
    [[ $tree/$build != */candidate/fast ]] || compiler=(clippy-driver -D warnings)
    for program in "$promises"/[1-"$format"]/*.rs; do
        name=$(basename "$program" .rs)
        "${compiler[@]}" --edition 2021 -C strip=debuginfo --extern "io_util=$built/libio_util.rlib" \
            --out-dir "$built" "$program"
        run_program "$built/$name" "$inputs/$name" "$results/program $name $build"
    done
}
