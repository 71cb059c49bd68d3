# Removes a step's folder $1 on another machine, once the processes that the step left have ended.
# They are ended when the file $1/stop appears. Watching them means that their group's number,
# which a later process could get, is never used long after they are gone.
dir=$1
running() { ps -A -o pgid= -o stat= | awk 'NR == FNR { ours[$1]; next } $1 in ours && $2 !~ /^Z/ { found = 1 } END { exit !found }' "$dir/groups" -; }
signal() { for group in $(cat "$dir/groups"); do kill -s "$1" -- "-$group"; done; }

while running && [ ! -e "$dir/stop" ]; do sleep 1; done
running && signal TERM
for _ in {1..100}; do running && sleep 0.1 || break; done
running && signal KILL
rm -rf "$dir"
