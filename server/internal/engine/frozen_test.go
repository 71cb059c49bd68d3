package engine

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"libretto/core/catalog"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/plugins/abi"
	"libretto/server/internal/backup"
	"libretto/server/internal/blob"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// These tests notice what the fixture of a format cannot, as no fixture has every field and every type.

var update = flag.Bool("update", false, "write the lists of what is frozen")

// wantFrozen compares some lines with those of a file. Why says what it would mean to lose one.
func wantFrozen(t *testing.T, name, why string, lines []string) {
	name, lines = filepath.Join("testdata", name), slices.Compact(slices.Sorted(slices.Values(lines)))
	if *update {
		_ = os.WriteFile(name, []byte(strings.Join(lines, "\n")+"\n"), 0o600) // reading it tells
	}
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	frozen := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range frozen {
		if !slices.Contains(lines, line) {
			t.Errorf("%q has changed or gone: %s", line, why)
		}
	}
	for _, line := range lines {
		if !slices.Contains(frozen, line) {
			t.Errorf("%q is new. Read docs/formats.md, and then run this test with -update", line)
		}
	}
}

// jsonPaths lists the leaves of a type's JSON, with their kinds.
func jsonPaths(t *testing.T, path string, of reflect.Type) (paths []string) {
	if slices.Contains([]reflect.Type{reflect.TypeFor[plan.Kept](), reflect.TypeFor[time.Time](), reflect.TypeFor[value.Value]()}, of) {
		return []string{path + " " + strings.ToLower(of.Name())}
	}
	switch kind := of.Kind(); {
	case of == reflect.TypeFor[json.RawMessage]():
		return []string{path + " json"}
	case kind == reflect.Pointer:
		return jsonPaths(t, path, of.Elem())
	case kind == reflect.Slice:
		return jsonPaths(t, path+"[]", of.Elem())
	case kind == reflect.Map:
		return jsonPaths(t, path+".*", of.Elem())
	case kind != reflect.Struct:
		return []string{path + " " + kind.String()}
	}
	for field := range of.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "" && field.Anonymous:
			paths = append(paths, jsonPaths(t, path, field.Type)...)
		case name == "-" || !field.IsExported():
		case name == "":
			t.Errorf("%s.%s is stored under its name in Go; give it a json tag", of, field.Name)
		default:
			paths = append(paths, jsonPaths(t, path+"."+name, field.Type)...)
		}
	}
	return paths
}

func TestStoredNamesAreFrozen(t *testing.T) {
	var lines []string
	for name, document := range map[string]any{
		"record": plan.Record{}, "terms": terms{}, "notification": plan.Notification{}, "amounts": plan.Amounts{},
		"report": store.Report{}, "step": wire.RunStep{}, "event": wire.RunEvent{}, "environment": wire.Environment{},
		"plugin": abi.Manifest{}, "offer": catalog.Offer{}, "part": catalog.Part{}, "backup": backup.Manifest{}, "rows": store.Rows{},
	} {
		lines = append(lines, jsonPaths(t, name, reflect.TypeOf(document))...)
	}
	secret := value.String("b").Secret()
	kept, _ := json.Marshal(plan.Kept{Value: value.Map().With("a", value.List(value.Int(1), value.Float(1), value.Float(math.Inf(1)), value.Null(), secret))})
	lines = append(lines, "kept "+string(kept))
	for _, text := range []string{"north", "10.0.0.1", "yes", "-1.5", "0x2a", "2 GB"} {
		lines = append(lines, fmt.Sprintf("keys of %s: %v", text, keysOf("name", value.String(text))))
	}
	wantFrozen(t, "stored-names.txt", "what earlier releases have stored would be lost", lines)
}

// decisive gives the parts of a type's definition by which a plan finds a deployed node changed.
func decisive(path string, definition any) (parts []string) {
	entries, _ := definition.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		_, isMap := entries[key].(map[string]any)
		if key == "default" || key == "implementation" || key == "relationship_kind" || key == "value" && !isMap || strings.HasPrefix(key, "$get_") {
			parts = append(parts, fmt.Sprint(path, key, entries[key]))
		} else {
			parts = append(parts, decisive(path+key+".", entries[key])...)
		}
	}
	return parts
}

// A deployment stores its template, but takes the built-in profiles from the program that runs it.
func TestBuiltInTypesAreFrozen(t *testing.T) {
	const root = "../../../core/load/"
	var lines []string
	for _, folder := range []string{"normative", "profiles/libretto", "profiles/simple"} {
		names, _ := filepath.Glob(root + folder + "/*")
		for _, name := range names {
			lines = append(lines, strings.TrimPrefix(name, root))
			if filepath.Ext(name) != ".yaml" {
				continue
			}
			var sections map[string]any
			text, err := os.ReadFile(name)
			if err != nil || yaml.Unmarshal(text, &sections) != nil {
				t.Fatalf("%s cannot be read: %v", name, err)
			}
			for section, content := range sections {
				definitions, _ := content.(map[string]any)
				for typeName, definition := range definitions {
					if parts := decisive("", definition); parts != nil {
						lines = append(lines, fmt.Sprintf("%s %s %s %.8s", strings.TrimPrefix(name, root), section, typeName, blob.Digest(fmt.Append(nil, parts))))
					}
				}
			}
		}
	}
	wantFrozen(t, "built-in-types.txt", "after an upgrade, plans would change deployed nodes or fail to delete them. Add a version of the profile", lines)
}
