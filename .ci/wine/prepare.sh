#!/usr/bin/env bash
# Fills the folder $1 with Rust for Windows, and with stand-ins for Microsoft's linker and libraries.
# $2 is a rust-lld for this system.
set -euo pipefail
kit=$1 lld=$2
sources=$(cd "$(dirname "$0")" && pwd)
mingw=x86_64-w64-mingw32
compile=("$mingw-gcc" -O1 -Wall -Werror)

[[ -d $kit/rust ]] || micromamba create -y -q -p "$kit/rust" --platform win-64 -c conda-forge rust=1.93.1
rm -rf "$kit/link"
mkdir "$kit/link"
cd "$kit/link"
# LLD takes its manners from its name.
cp "$kit/rust/Library/lib/rustlib/x86_64-pc-windows-msvc/bin/rust-lld.exe" link.exe

# An import library is only a list of names, and Wine's DLLs have those.
for dll in advapi32 bcrypt dbghelp gdi32 kernel32 ntdll ole32 shell32 ucrtbase user32 userenv vcruntime140 ws2_32; do
    "$mingw-objdump" -p "/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/$dll.dll" | awk -v dll="$dll" '
        BEGIN { print "LIBRARY " dll ".dll\nEXPORTS" }
        /Name Pointer\] Table/ { in_names = 1; next }
        !NF { in_names = 0 }
        # runtime.c defines two names itself, and ntdll repeats a part of the C library.
        $NF == "__chkstk" || $NF == "signal" || dll == "ntdll" && $NF !~ /^[A-Z]/ { next }
        in_names && $NF ~ /^[A-Za-z0-9_]+$/ { print $NF }' >exports.def
    "$lld" -flavor link /machine:x64 /def:exports.def "/out:$dll.lib"
done

"${compile[@]}" -c "$sources/runtime.c" "$sources/entry.c"
"$mingw-ar" x "$("$mingw-gcc" -print-libgcc-file-name)" _chkstk_ms.o
"$mingw-ar" rcs msvcrt.lib runtime.o entry.o _chkstk_ms.o
# The libc crate names this one, and uses nothing of it.
"$mingw-ar" rcs legacy_stdio_definitions.lib
"${compile[@]}" -shared "$sources/random.c" -ladvapi32 -o bcryptprimitives.dll
