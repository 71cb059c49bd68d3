package dialect

import (
	"slices"
	"strings"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/syntax"
)

// Read parses a TOSCA file of any version and lowers it. The result is never nil: it holds whatever
// could be read.
func Read(file *source.File) (*model.File, diag.List) { return Reread(file, nil) }

// Reread is Read for one version after another of a file, whose unchanged parts the memo keeps.
func Reread(file *source.File, memo *syntax.Memo) (*model.File, diag.List) {
	root, diags := memo.Parse(file)
	d := &decoder{file: file}
	d.use(len(dialects) - 1)
	f := &model.File{Header: model.Header{Name: model.Name{Span: d.start()}, Syntax: root}, Source: file, Memo: memo}
	switch {
	case root.Kind == syntax.Invalid:
		f.Partial = true
	case root.Kind != syntax.Map:
		f.Partial = true
		d.diags.Add(diag.UnknownVersion, d.start(), "this is not a TOSCA file: it holds %s, not a map that starts with %s", root.Kind, versionKey)
	case d.chooseDialect(root) || looksLikeTOSCA(root):
		d.lowerFile(f)
	default:
		f.Partial = true
	}
	f.Dialect, f.Reads, f.OutputReads = d.dialect, d.reads, d.outputReads
	return f, diag.Merge(diags, d.diags.List())
}

func looksLikeTOSCA(root *node) bool {
	for key := range root.Entries() {
		if _, found := typeSections[key.Text]; found || key.Text == "service_template" || key.Text == "topology_template" {
			return true
		}
	}
	return false
}

func (d *decoder) lowerFile(file *model.File) {
	for key := range file.Syntax.Get("metadata").Entries() {
		if strings.HasPrefix(key.Text, "puccini.scriptlet") {
			d.scriptlets = append(d.scriptlets, key.Text[strings.LastIndexByte(key.Text, '.')+1:])
		}
	}
	for keyname, f := range d.fields(&file.Header, fileShape) {
		switch keyname {
		case "profile":
			file.Profile = d.name(f)
		case "imports":
			file.Imports = slices.DeleteFunc(d.imports(f), d.importsNormative)
		case "repositories":
			file.Repositories = lowerAll(d.named(f), d.repository)
		case "functions":
			file.Functions = lowerAll(d.named(f), d.function)
		case "dsl_definitions":
			d.dslDefinitions(f)
		case "service_template":
			file.Service = d.service(f)
		default:
			if kind, found := typeSections[keyname]; found {
				file.Types = append(file.Types, lowerAll(d.named(f), func(f field) *model.Type { return d.typeDefinition(f, kind) })...)
			}
		}
	}
	if file.Profile.Given() && file.Service != nil {
		d.diags.Add(diag.ConflictingKeynames, file.Service.Name.Span, "a file that defines a profile cannot have a service template").
			See(file.Profile.Span, "the profile is named here")
	}
}

func (d *decoder) dslDefinitions(f field) {
	f.owner = &model.Header{}
	for entry := range d.named(f) {
		if entry.value.Kind == syntax.Null && !entry.value.Anchored {
			d.diags.Add(diag.EmptySection, entry.key.Span, "%q defines no anchor", entry.key.Text)
		}
	}
}

func (d *decoder) function(f field) *model.Function {
	function := &model.Function{Header: f.header()}
	for _, f := range d.fields(&function.Header, functionShape) {
		if function.Signatures = lowerAll(d.items(f), d.signature); function.Signatures == nil && f.value.Kind == syntax.Seq {
			d.diags.Add(diag.InvalidDefinition, f.value.Span, "function %q needs at least one signature", function.Name.Text)
		}
	}
	return function
}

func (d *decoder) signature(f field) *model.Signature {
	s := &model.Signature{Header: f.item()}
	if f.value.Kind == syntax.Null { // holds the place of a signature that is not refined
		return s
	}
	for keyname, f := range d.fields(&s.Header, signatureShape) {
		switch keyname {
		case "arguments":
			s.Arguments = lowerAll(d.items(f), d.schema)
		case "optional_arguments":
			s.Optional = lowerAll(d.items(f), d.schema)
		case "variadic":
			s.Variadic = d.boolean(f)
		case "result":
			s.Result = d.schema(f)
		case "implementation":
			s.Implementation = d.implementation(f)
		}
	}
	return s
}
