# shellcheck shell=bash
# What the checks install: Debian's packages, as root, and other versions of Rust.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/judge-ci
other_systems=(x86_64-pc-windows-msvc aarch64-apple-darwin)

# Each argument is PROGRAM:PACKAGE. In place of a program there may be the path of any file.
install() {
    local need missing=()
    for need; do
        [[ -e ${need%:*} ]] || command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
    done
    if ((${#missing[@]})); then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    fi
}

# Prints the folder that has the programs of this version of Rust, with the libraries of any targets.
toolchain() {
    local version=$1 folder=$cache/rust-$1 packages=("rust=$1") target
    shift
    if command -v micromamba >/dev/null; then
        for target; do packages+=("rust-std-$target=$version"); done
        [[ -x $folder/bin/rustc ]] || micromamba create -y -q -p "$folder" -c conda-forge "${packages[@]}" >&2
        echo "$folder/bin"
    else
        rustup toolchain install "$version" --profile minimal --component clippy "${@/#/--target=}" >&2
        dirname "$(rustup which --toolchain "$version" rustc)"
    fi
}

# A version for which conda-forge has the other systems' libraries.
cross_toolchain() {
    toolchain 1.94.0 "${other_systems[@]}"
}
