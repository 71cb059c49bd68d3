// Bash is the plugin that runs a Bash script on the node's host.
package main

import "libretto/plugins/sdk"

// exporter runs the script $0 in its own shell, with standard output sent to the log, and prints
// the variables that its arguments name. A script may set its own EXIT trap, so exit and the end
// of the script print them too, and so does exec. That is an alias, since a function would undo
// "exec >FILE". Nothing is printed for a subshell, and names and values are never evaluated.
const exporter = `
exec 197>&1 1>&2
libretto_outputs=("$@")
set --
libretto_print() {
	((BASH_SUBSHELL == ${1-0})) || return 0
	local libretto_name
	printf '\0' >&197
	for libretto_name in "${libretto_outputs[@]}"; do
		if [[ $libretto_name =~ ^[A-Za-z_][A-Za-z0-9_]*$ && -n ${!libretto_name+set} ]]; then
			printf '%s=%s\0' "$libretto_name" "${!libretto_name}" >&197
		fi
	done
}
exit() { local libretto_status=${1-$?}; libretto_print; builtin exit "$libretto_status"; }
trap libretto_print EXIT
shopt -s expand_aliases
alias exec='exec $(libretto_print 1)'
. "$0"
exit
`

// launcher starts Bash with the options of the first line of the script $0, as in "#!/bin/bash -eu".
// Without them, a script that counts on -e would carry on after a failure, and succeed. The host has
// mended the line ends of every file that it can tell is a script.
const launcher = `
libretto_pattern='^#!(.*[/[:blank:]])?(ba)?sh(([[:blank:]]+-([a-zA-Z]+|[a-zA-Z]*o[[:blank:]]+[a-z]+))+)[[:blank:]]*$'
IFS= read -r -n 256 libretto_line <"$0"
case $libretto_line in
*$'\r') echo "The script has Windows line ends (CRLF), which Bash reads as part of each line. Save it with LF." >&2; exit 2 ;;
$'\xef\xbb\xbf'*) echo "The script starts with a byte order mark, which Bash reads as part of a command. Save it without." >&2; exit 2 ;;
esac
[[ $libretto_line =~ $libretto_pattern ]]
exec bash ${BASH_REMATCH[3]} "$@"
`

func main() {
	sdk.Run(func(step *sdk.Step) (any, error) {
		return step.RunScript([]string{"bash", "-c", launcher, step.ArtifactFile}, exporter)
	})
}
