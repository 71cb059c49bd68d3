package plugins

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"libretto/plugins/abi"
)

//go:embed abi/*.go sdk/*.go starter
var sources embed.FS

// Scaffold fills a new or empty folder with a plugin that is named after it. It holds a copy of the SDK that matches
// this Libretto, so that it builds with nothing to download.
func Scaffold(dir string) error {
	whole, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	files, err := starterFiles(filepath.Base(whole))
	if err != nil {
		return err
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 { // any other fault shows in the writing
		return fmt.Errorf("%s exists, and is not empty", dir)
	}
	for name, data := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func starterFiles(name string) (map[string][]byte, error) {
	manifest := abi.Manifest{ABI: abi.Version, Name: name, Description: "Writes a greeting.", Extensions: []string{name}, Functions: []string{"shout"}}
	if err := manifest.Check(); err != nil {
		return nil, err
	} else if _, err := fs.Stat(Builtin, name); err == nil {
		return nil, fmt.Errorf("a built-in plugin is named %q; choose another name", name)
	}
	described, err := json.MarshalIndent(manifest, "", "  ")
	files := map[string][]byte{
		"plugin.json":              append(described, '\n'),
		"go.mod":                   []byte("module plugin/" + name + "\n\ngo 1.26\n\nrequire libretto v0.0.0\n\nreplace libretto => ./libretto\n"),
		"libretto/go.mod":          []byte("module libretto\n\ngo 1.26\n"),
		".gitignore":               []byte("plugin.wasm\n.trial\n"),
		"example/greeting." + name: []byte("The plugin could read this file, with step.ReadArtifact.\n"),
	}
	embedded, globErr := fs.Glob(sources, "*/*")
	for _, source := range embedded {
		data, _ := sources.ReadFile(source) // it has just been listed
		switch named := bytes.ReplaceAll(data, []byte("Starter"), []byte(name)); {
		case source == "starter/service.yaml":
			files["example/service.yaml"] = named
		case path.Dir(source) == "starter":
			files[path.Base(source)] = named
		default:
			files["libretto/plugins/"+source] = data
		}
	}
	return files, errors.Join(err, globErr)
}
