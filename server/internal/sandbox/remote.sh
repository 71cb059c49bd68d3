# Runs a command on another machine. $1 is the step's folder there; the file $1/command sets the
# environment and starts the program. Standard input stays open for as long as Libretto waits.
dir=$1
set -m # each job gets a process group of its own
: >"$dir/log"
exec 3<"$dir/log" 4<&0 </dev/null

# The output goes to files, since a service that kept a pipe open would keep the session open too.
bash "$dir/command" >"$dir/out" 2>>"$dir/log" 3<&- 4<&- &
job=$!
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
cat <&3 >&5
cat "$dir/out"
kill -0 -- "-$job" && echo "$job" >>"$dir/groups"
exit "$status"
