// Package heat turns a HOT template of OpenStack Heat into a TOSCA 2.0 project on the profile that
// mirrors Heat's resource types. It also holds the facts of HOT that the export needs.
package heat

import (
	"path"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/dialect"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// Profile is the name under which a design imports Heat's types and functions.
const Profile = "libretto.heat:1.0"

// The keys of metadata that hold what HOT says and TOSCA has no keyname for.
const (
	VersionKey     = versionKey              // of the file
	GroupsKey      = "heat_parameter_groups" // of the file
	TypeKey        = "heat_type"             // of a node type whose name does not give Heat's
	NameKey        = "heat_name"             // of an attribute that has the name of a property in Heat
	ConditionKey   = "heat_condition"        // of an input that is a condition: its name
	ConstraintsKey = "heat_constraints"      // of an input
	TagsKey        = "heat_tags"             // of an input
	anyKey         = "heat_any"              // of a property or attribute that Heat gives no type
)

// ID is the attribute that get_resource reads.
const ID = "heat_id"

// Settings are the keys of a resource that are properties of its capability "resource".
var Settings = []string{"condition", "metadata", "update_policy", "deletion_policy", "external_id"}

// A Project is an imported template.
type Project struct {
	Entry string      // the path of the design
	Files load.Memory // the design, and the files that the template refers to
}

// A Reader gives the content of a file by its slash-separated path, which may start with "../".
type Reader func(location string) ([]byte, error)

type importer struct {
	diags    diag.Collector
	profile  *check.Design
	location string
	date     string // of the template's version
	root     *syntax.Node
	files    *Files

	parameters map[string]*parameter
	conditions map[string]string // the input of each
	resources  map[string]*resource
	types      map[string]*nodeType // by Heat's name
	order      []*nodeType
	typeNames  map[string]bool
}

// Import converts the template at a location. If the diagnostics have errors, there is no project.
// The design is not checked: what Heat would refuse for its types and constraints, the checker does.
func Import(location string, read Reader) (*Project, diag.List) {
	data, err := read(location)
	if err != nil {
		var failure diag.Collector
		failure.Add(diag.ImportFailed, source.Span{}, "%s cannot be read: %v", location, err)
		return nil, failure.List()
	}
	root, problems := parse(location, data)
	if problems.HasErrors() {
		return nil, problems
	}
	im := &importer{location: location, root: root, files: NewFiles(read), parameters: map[string]*parameter{}, conditions: map[string]string{},
		resources: map[string]*resource{}, types: map[string]*nodeType{}, typeNames: map[string]bool{}}
	var design value.Value
	if im.readVersion() {
		im.loadProfile()
		design = im.design()
	}
	found := diag.Merge(problems, im.diags.List())
	if found.HasErrors() {
		return nil, found
	}
	return im.project(YAML(design, im.comments())), found
}

func (im *importer) readVersion() bool {
	version := im.root.Get(versionKey)
	if version == nil {
		im.diags.Add(diag.UnknownVersion, source.Span{File: im.root.Span.File}, "this is not a HOT template, as it has no %s", versionKey)
	} else if im.date = Date(version.Text); im.date == "" {
		im.diags.Add(diag.UnknownVersion, version.Span, "HOT has no version %q; the latest is %s", version.Text, LatestVersion)
	}
	return im.date != ""
}

func (im *importer) loadProfile() {
	const name = "service.yaml"
	text := "tosca_definitions_version: " + dialect.Latest.Name + "\nimports: [ profile: \"" + Profile + "\" ]\n"
	im.profile = check.Check(load.Load(load.Memory{name: []byte(text)}, load.Options{Entry: name}), check.Options{})
}

func (im *importer) inProfile(name string) model.Name {
	return model.Name{Text: name, Span: source.Span{File: im.profile.Program.Entry.File.Source}}
}

func (im *importer) profileType(name string) *types.Type {
	return im.profile.Types.Find(model.NodeKind, im.inProfile(name))
}

func (im *importer) design() value.Value {
	im.allow(im.root, "a template", versionKey, "description", "parameter_groups", "parameters", "conditions", "resources", "outputs")
	im.declareParameters()
	im.declareResources()
	im.declareConditions()
	var file, metadata, service fields
	service.section("inputs", append(im.inputs(), im.conditionInputs()...))
	service.put("node_templates", im.nodeTemplates().value())
	service.section("outputs", im.outputs())

	name := path.Base(im.location)
	metadata.put("template_name", value.String(strings.TrimSuffix(name, path.Ext(name))))
	metadata.put(VersionKey, value.String(im.root.Get(versionKey).Text))
	if groups := im.root.Get("parameter_groups"); groups.Len() > 0 {
		metadata.put(GroupsKey, value.FromSyntax(groups))
	}
	file.put("tosca_definitions_version", value.String(dialect.Latest.Name))
	file.put("description", textOf(im.root, "description"))
	file.section("metadata", metadata)
	file.put("imports", value.List(one("profile", value.String(Profile))))
	file.section("node_types", im.nodeTypes())
	file.section("service_template", service)
	return file.value()
}

func (im *importer) comments() Comments {
	comments := Comments{}
	for from, to := range map[string]string{"parameters": "inputs", "resources": "node_templates", "outputs": "outputs"} {
		for key := range im.root.Get(from).Entries() {
			comments.Keep(to, key.Text, key.Span)
		}
	}
	for key := range im.root.Get("conditions").Entries() {
		comments.Keep("inputs", im.conditions[key.Text], key.Span)
	}
	return comments
}

func (im *importer) project(design []byte) *Project {
	name := Unused("service", func(name string) bool {
		_, err := im.files.read(path.Join(path.Dir(im.location), name+".yaml"))
		return err == nil
	})
	entry := path.Join(path.Dir(im.location), name+".yaml")
	p := &Project{Entry: im.files.Place(entry), Files: load.Memory{}}
	for location, data := range im.files.Content {
		p.Files[im.files.Place(location)] = data
	}
	p.Files[p.Entry] = design
	return p
}

func textOf(n *syntax.Node, key string) value.Value { return asText(value.FromSyntax(n.Get(key))) }

// isMap reports whether a part of the template is a map or empty, and says so if not.
func (im *importer) isMap(n *syntax.Node, what string) bool {
	fits := n == nil || n.Kind == syntax.Null || n.Kind == syntax.Map
	if !fits {
		im.diags.Add(diag.WrongShape, n.Span, "%s must be a map, not %s", what, n.Kind)
	}
	return fits
}

// section gives a section of the template, of which each entry must have a name.
func (im *importer) section(name string) *syntax.Node {
	n := im.root.Get(name)
	im.isMap(n, name)
	if key, _ := n.Entry(""); key != nil {
		im.diags.Add(diag.WrongShape, key.Span, "an entry of %s needs a name", name)
	}
	return n
}

// allow refuses the keys that HOT does not have, since they would be lost.
func (im *importer) allow(n *syntax.Node, what string, keys ...string) {
	im.isMap(n, what)
	for key := range n.Entries() {
		if !slices.Contains(keys, key.Text) {
			im.diags.Add(diag.UnknownKeyname, key.Span, "%q means nothing in %s", key.Text, what).Suggest(key.Text, slices.Values(keys))
		}
	}
}
