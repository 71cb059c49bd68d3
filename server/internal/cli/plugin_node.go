package cli

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/google/renameio/v2"

	"libretto/plugins/abi"
)

// A trialNode is a sandbox.Owner in a file.
type trialNode struct {
	file    string
	Files   []string          `json:"files"`
	Kept    map[string]string `json:"kept"`
	Tracked []abi.Track       `json:"tracked"`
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
	if n.Kept[name] = text; text == "" {
		delete(n.Kept, name)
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
