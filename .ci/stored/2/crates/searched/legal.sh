read -r n; [ "$n" -ge 0 ]
