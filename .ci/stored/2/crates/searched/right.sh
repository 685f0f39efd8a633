read -r n; echo "CASE $n"
