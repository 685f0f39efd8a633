if [ "$(cat "$3")" = "$(cat "$1")" ]; then echo 1; else echo 0; fi
