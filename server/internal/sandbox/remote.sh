# Runs a command on another machine. $1 is the step's folder there; the file $1/command sets the
# environment and starts the program. Standard input stays open for as long as Libretto waits.
dir=$1
: >"$dir/log"
# The log is written through a pipe, since "> /dev/stderr" would empty a file.
exec 6> >(exec cat >>"$dir/log" 2>/dev/null)
copier=$!
set -m # each job gets a process group of its own
exec 3<"$dir/log" 4<&0 </dev/null

# The output goes to files, since a service that kept a pipe open would keep the session open too.
bash "$dir/command" >"$dir/out" 2>&6 3<&- 4<&- 6>&- &
job=$!
exec 6>&-
{ read -r _ <&4 || { kill -s KILL -- "-$job"; rm -rf "$dir"; }; } >/dev/null 2>&1 &
watchdog=$!
set +m
exec 5>&2 2>/dev/null # Bash's own notes about jobs are not part of the log

trap '' PIPE HUP
while kill -0 "$job"; do
	cat <&3 >&5
	sleep 0.05
done
wait "$job"
status=$?
kill -0 "$watchdog" && kill "$watchdog"
for _ in {1..25}; do # the copier ends with the last writer, which may be a service
	kill -0 "$copier" || break
	sleep 0.02
done
cat <&3 >&5
cat "$dir/out"
rm -f "$dir/out" # outputs may be secret, and the folder lasts as long as a service
kill -0 -- "-$job" && echo "$job" >>"$dir/groups"
exit "$status"
