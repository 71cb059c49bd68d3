package plugins

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"libretto/plugins/abi"
)

//go:embed abi/*.go sdk/*.go starter/main.go starter/README.md
var sources embed.FS

// Scaffold makes a folder with a plugin that is named after it. It holds a copy of the SDK that matches
// this Libretto, so that it builds with nothing to download.
func Scaffold(dir string) error {
	name := filepath.Base(dir)
	manifest := abi.Manifest{ABI: abi.Version, Name: name, Description: "Writes a greeting.", Extensions: []string{name}, Functions: []string{"shout"}}
	if err := manifest.Check(); err != nil {
		return err
	}
	described, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	files := map[string][]byte{
		"plugin.json":     append(described, '\n'),
		"go.mod":          []byte("module plugin/" + name + "\n\ngo 1.26\n\nrequire libretto v0.0.0\n\nreplace libretto => ./libretto\n"),
		"libretto/go.mod": []byte("module libretto\n\ngo 1.26\n"),
		".gitignore":      []byte("plugin.wasm\n.trial\n"),
	}
	paths, err := fs.Glob(sources, "*/*")
	for _, path := range paths {
		data, _ := sources.ReadFile(path) // it has just been listed
		if filepath.Dir(path) == "starter" {
			files[filepath.Base(path)] = bytes.ReplaceAll(data, []byte("Starter"), []byte(name))
		} else {
			files["libretto/plugins/"+path] = data
		}
	}
	if err := errors.Join(err, os.Mkdir(dir, 0o755)); err != nil {
		return err
	}
	for path, data := range files {
		path = filepath.Join(dir, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644)); err != nil {
			return err
		}
	}
	return nil
}
