export SOCKET="/run/db $PORT"
exit 0
