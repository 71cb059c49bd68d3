package abi

import (
	"fmt"
	"slices"
	"strings"
)

// These variables choose which code a shell, the dynamic loader or an interpreter runs, or have
// their value evaluated, or are set by the host.
var (
	reservedNames = []string{
		"PATH", "CDPATH", "HOME", "SHELL", "ENV", "IFS", "SHELLOPTS", "GLOBIGNORE", "EXECIGNORE", "POSIXLY_CORRECT",
		"PS0", "PS1", "PS2", "PS3", "PS4", "PROMPT_COMMAND", "MAILPATH", "OPTIND", "RANDOM", "SRANDOM", "HISTCMD",
		"ZDOTDIR", "TMPDIR", "LOG_FILE", "XDG_CONFIG_HOME", "PAGER", "EDITOR", "VISUAL", "LESSOPEN",
		"GCONV_PATH", "LOCPATH", "NLSPATH", "HOSTALIASES", "GLIBC_TUNABLES", "OPENSSL_CONF", "OPENSSL_ENGINES", "OPENSSL_MODULES",
		"PYTHONPATH", "PYTHONHOME", "PYTHONSTARTUP", "PYTHONUSERBASE", "PYTHONWARNINGS", "PYTHONBREAKPOINT", "PYTHONINSPECT",
		"PYTHONEXECUTABLE", "PYTHONPLATLIBDIR", "PYTHONPYCACHEPREFIX",
		"PERLLIB", "PERL5LIB", "PERL5OPT", "PERL5DB", "RUBYLIB", "RUBYOPT", "NODE_OPTIONS", "NODE_PATH",
		"CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "TAR_OPTIONS", "SSH_ASKPASS", "SUDO_ASKPASS",
		"GIT_ASKPASS", "GIT_EXEC_PATH", "GIT_EXTERNAL_DIFF", "GIT_PROXY_COMMAND", "GIT_PAGER", "GIT_EDITOR",
	}
	reservedPrefixes = []string{"LD_", "DYLD_", "BASH", "GIT_CONFIG", "GIT_SSH", "LIBRETTO_"}
)

// CheckVariable says why a name cannot be given to a process as an environment variable, if it cannot.
func CheckVariable(name string) error {
	if name == "" || strings.ContainsAny(name, "=\x00") {
		return fmt.Errorf("%q cannot be the name of an environment variable", name)
	}
	if slices.Contains(reservedNames, name) ||
		slices.ContainsFunc(reservedPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		return fmt.Errorf("%q is a reserved environment variable, which could change what runs; choose another name", name)
	}
	return nil
}
