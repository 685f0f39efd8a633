[ "$(cat)" = "$4" ] && exit 42; exit 43
