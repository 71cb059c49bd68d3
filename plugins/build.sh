# Builds each plugin, and compresses those that have changed.
set -eu
for manifest in */plugin.json; do
	dir=${manifest%/*}
	GOOS=wasip1 GOARCH=wasm go build -trimpath -buildvcs=false -ldflags='-s -w' -o "$dir/plugin.wasm" "./$dir"
	gzip -dc "$dir/plugin.gz" 2>/dev/null | cmp -s - "$dir/plugin.wasm" || gzip -nc "$dir/plugin.wasm" >"$dir/plugin.gz"
done
