package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"libretto/core/value"
	"libretto/plugins/abi"
	"libretto/server/internal/sandbox"
)

type trialFlags struct {
	artifact, state string
	inputs, http    []string
	function, exec  bool
}

func (a *app) pluginRunCommand() *cobra.Command {
	var f trialFlags
	command := &cobra.Command{
		Use:   "run DIR OPERATION | --function DIR NAME [ARGUMENT]...",
		Short: "Try a plugin in the real sandbox, with no design and no deployment",
		Long: `Run one operation or function of the plugin in a folder, and print its outputs or its value.
Inputs and arguments are read as YAML. The workspace, and what the node has recorded, are kept
in the folder that --state names, so that a later run finds them.`,
		Example: `  libretto plugin run . create --input who=Floria
  libretto plugin run . delete
  libretto plugin run --function . shout hello`,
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
	flags.BoolVar(&f.exec, "exec", false, "let it start processes, with your rights")
	flags.StringArrayVar(&f.http, "http", nil, "let it call `HOST`[:PORT] (repeatable)")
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
	if f.function {
		arguments := make([]json.RawMessage, len(args[2:]))
		for i, text := range args[2:] {
			if arguments[i], err = yamlToJSON(text); err != nil {
				return "", err
			}
		}
		result, err := box.Functions(ctx)(args[1], files.Code, arguments)
		return string(result), err
	}
	plugin := sandbox.NewPlugin(manifest, "", func() ([]byte, error) { return files.Code, nil })
	if plugin.Execs() && !f.exec {
		return "", errors.New("this plugin starts processes, which needs --exec")
	}
	job, err := f.job(args[1])
	if err != nil {
		return "", err
	}
	defer job.Workspace.Close()
	job.Log = func(line string) { fmt.Fprintln(a.stderr, printable(line)) }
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
	job = sandbox.Job{Exec: f.exec, Request: abi.Request{
		Node: "trial", Instance: "trial", Operation: operation, StepKey: fmt.Sprint("trial-", os.Getpid()),
		Artifact: f.artifact, Inputs: map[string]json.RawMessage{},
	}}
	for _, input := range f.inputs {
		name, text, _ := strings.Cut(input, "=")
		if job.Request.Inputs[name], err = yamlToJSON(text); err != nil {
			return job, err
		}
	}
	for _, host := range f.http {
		endpoint, err := sandbox.NewEndpoint(host, sandbox.Secrets{})
		if err != nil {
			return job, usagef("--http: %w", err)
		}
		job.HTTP = append(job.HTTP, endpoint)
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
	node := &trialNode{file: filepath.Join(state, "node.json"), Resources: map[string]string{}}
	if err := errors.Join(stateErr, err, os.MkdirAll(filepath.Join(state, "workspace"), 0o700), node.load()); err != nil {
		return job, err
	}
	job.Owner, job.Request.Files, job.Request.Kept = node, slices.Clone(node.Files), node.Resources
	job.Workspace, err = sandbox.OpenWorkspace(filepath.Join(state, "workspace"))
	return job, err
}

// A trialNode is a sandbox.Owner in a file.
type trialNode struct {
	file      string
	Files     []string          `json:"files"`
	Resources map[string]string `json:"resources"`
	Tracked   []abi.Track       `json:"tracked"`
}

func (n *trialNode) load() error {
	data, err := os.ReadFile(n.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal(data, n)
}

func (n *trialNode) save() error {
	data, err := json.MarshalIndent(n, "", "  ")
	if err != nil {
		return err
	}
	return renameio.WriteFile(n.file, data, 0o600)
}

func (n *trialNode) Claim(path string) error {
	if !slices.Contains(n.Files, path) {
		n.Files = append(n.Files, path)
	}
	return n.save()
}

func (n *trialNode) Release(path string) error {
	n.Files = slices.DeleteFunc(n.Files, func(own string) bool { return own == path })
	return n.save()
}

func (n *trialNode) Keep(name, text string) error {
	if n.Resources[name] = text; text == "" {
		delete(n.Resources, name)
	}
	return n.save()
}

func (n *trialNode) Track(name, id string, observed bool) error {
	n.Tracked = slices.DeleteFunc(n.Tracked, func(t abi.Track) bool { return t.Name == name })
	if id != "" {
		n.Tracked = append(n.Tracked, abi.Track{Name: name, ID: id, Observed: observed})
	}
	return n.save()
}
