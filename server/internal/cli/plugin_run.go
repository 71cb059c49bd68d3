package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"libretto/core/value"
	"libretto/plugins/abi"
	"libretto/server/internal/engine"
	"libretto/server/internal/sandbox"
)

type trialFlags struct {
	artifact, state string
	inputs          []string
	function        bool
	grants          environmentFlags
}

func (a *app) pluginRunCommand() *cobra.Command {
	var f trialFlags
	command := &cobra.Command{
		Use:   "run DIR OPERATION | --function DIR NAME [ARGUMENT]...",
		Short: "Try a plugin in the real sandbox, with no design and no deployment",
		Long: `Run one operation or function of the plugin in a folder, and print its outputs or its value.
Inputs and arguments are read as YAML. The folder that --state names has the workspace, and in node.json
what the plugin has kept and tracked, unencrypted. A later run finds them there.`,
		Example: `  libretto plugin run . create --input who=everyone
  libretto plugin run . delete
  libretto plugin run --function . shout hello
  libretto plugin run . create --credential token=bearer.txt --http api.example.com,credential=token`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 2 && !f.function {
				return usagef("only a --function takes arguments; give an operation's inputs with --input")
			}
			printed, err := a.tryPlugin(command.Context(), args, f)
			if printed != "" {
				fmt.Fprintln(a.stdout, printed)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.inputs, "input", nil, "give the operation an input, as `KEY=VALUE` (repeatable)")
	flags.StringVar(&f.artifact, "artifact", "", "give it `FILE` as its primary artifact")
	flags.StringVar(&f.state, "state", ".trial", "keep the node's state in `DIR`")
	flags.BoolVar(&f.grants.Exec, "exec", false, "let it start processes, with your rights")
	flags.StringArrayVar(&f.grants.http, "http", nil, "let it call `HOST`[:PORT][,credential=NAME][,certificate=NAME][,ca=FILE] (repeatable)")
	flags.StringArrayVar(&f.grants.credentials, "credential", nil, "read a secret for --http, as `NAME=FILE` (repeatable)")
	flags.BoolVar(&f.function, "function", false, "compute a function")
	return command
}

func (a *app) tryPlugin(ctx context.Context, args []string, f trialFlags) (string, error) {
	files, err := readPlugin(args[0])
	if err != nil {
		return "", err
	}
	manifest, err := sandbox.ParseManifest([]byte(files.Manifest))
	if err != nil {
		return "", err
	}
	box, err := a.openSandbox(ctx)
	if err != nil {
		return "", err
	}
	defer box.Close()
	plugin := sandbox.NewPlugin(manifest, "", func() ([]byte, error) { return files.Code, nil })
	log := func(line string) { fmt.Fprintln(a.stderr, printable(line)) }
	if f.function {
		if !slices.Contains(manifest.Functions, args[1]) {
			return "", fmt.Errorf("plugin.json does not list %q among its functions", args[1])
		}
		arguments := make([]json.RawMessage, len(args[2:]))
		for i, text := range args[2:] {
			if arguments[i], err = yamlToJSON(text); err != nil {
				return "", err
			}
		}
		result, err := box.Compute(ctx, plugin, args[1], arguments, log)
		return string(result), err
	}
	if plugin.Execs() && !f.grants.Exec {
		return "", errors.New("this plugin starts processes, which needs --exec")
	}
	job, err := f.job(args[1])
	if err != nil {
		return "", err
	}
	defer job.Workspace.Close()
	if !plugin.Execs() { // as in a deployment
		job.Request.ArtifactFile, job.Request.Folder = "", ""
	}
	job.Log = log
	return box.Run(ctx, plugin, job)
}

func yamlToJSON(text string) (json.RawMessage, error) {
	v, err := value.Parse(text)
	if err != nil {
		return nil, usagef("%q is not YAML: %v", text, err)
	}
	return v.AppendJSON(nil), nil
}

func (f trialFlags) job(operation string) (job sandbox.Job, err error) {
	job = sandbox.Job{Exec: f.grants.Exec, Request: abi.Request{
		Node: "trial", Instance: "trial", Operation: operation, StepKey: fmt.Sprint("trial-", os.Getpid()),
		Artifact: f.artifact, Inputs: map[string]json.RawMessage{},
	}}
	for _, input := range f.inputs {
		name, text, found := strings.Cut(input, "=")
		if !found {
			return job, usagef("--input takes KEY=VALUE")
		}
		if job.Request.Inputs[name], err = yamlToJSON(text); err != nil {
			return job, err
		}
	}
	if err := f.grants.read(); err != nil {
		return job, err
	}
	if job.HTTP, err = engine.Endpoints(f.grants.Environment); err != nil {
		return job, usagef("--http: %w", err)
	}
	if _, err := os.Stat(cmp.Or(f.artifact, ".")); err != nil {
		return job, err
	}
	job.OpenArtifact = func(location string) (io.ReadCloser, error) {
		if location != f.artifact {
			return nil, fmt.Errorf("%q is not an artifact of this operation", location)
		}
		return os.Open(location)
	}
	state, stateErr := filepath.Abs(f.state)
	job.Request.ArtifactFile, err = filepath.Abs(f.artifact)
	job.Request.Folder, job.ArtifactRoot = filepath.Join(state, "folder"), filepath.Dir(job.Request.ArtifactFile)
	node := &trialNode{file: filepath.Join(state, "node.json"), Kept: map[string]string{}}
	if err := errors.Join(stateErr, err, os.MkdirAll(filepath.Join(state, "workspace"), 0o700), node.load()); err != nil {
		return job, err
	}
	job.Owner, job.Request.Files, job.Request.Kept = node, slices.Clone(node.Files), node.Kept
	job.Workspace, err = sandbox.OpenWorkspace(filepath.Join(state, "workspace"))
	return job, err
}
