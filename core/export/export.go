// Package export compiles a resolved graph for other platforms. It holds what all formats share;
// each format is a package inside it, and package formats lists them.
package export

import (
	"cmp"
	"maps"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/graph"
	"libretto/core/source"
	"libretto/core/value"
)

// A Format writes a graph in the language of one platform.
type Format struct {
	Name    string // as given to --to, and as the key of its mappings
	Title   string
	Summary string
	Folder  bool // it gives a folder, even if that has only one file

	// Variables keeps the service's inputs as variables. Otherwise only those are that are secret or have no value.
	Variables bool
	// Relocate, if set, gives the path to which it copies an artifact, which $get_artifact then gives too.
	Relocate func(location string) string
	// RunsOperations says that it runs a node's operations beside its mapping, so they do not end the inheritance of that.
	RunsOperations bool
	// Parts says that it heeds Options.Only.
	Parts bool
	// Legal makes a name that the platform allows of a node's id. If it is nil, Identifier does.
	Legal func(id string) string
	// Mappings is a TOSCA file whose metadata lists the format's own mappings. Those of a design come first.
	Mappings string
	// Functions are those that its mappings may call, beside TOSCA's.
	Functions map[string]Function
	// Write adds the files to a job, the main one first, or says why it cannot. It may be called for several jobs.
	Write func(*Job)
}

// A File is one that an export gives.
type File struct {
	Path string // slash-separated, and inside the export
	Data []byte
	From string // if it is a copy, the location of the design's file

	Size       int64 // of a copy
	Executable bool
}

// Options are what an export depends on, beside the design.
type Options struct {
	Inputs map[string]value.Value
	// List gives the file at a location, or all the files in the folder there, each as a copy.
	List func(location string) ([]File, error)
	// Read gives the content of one of those, if it is small enough to be held.
	Read     func(File) ([]byte, error)
	Handlers Handlers
	// Only names the nodes or node templates to export, with all that they need. Empty means all.
	Only []string

	// These describe a running deployment. Restore gives a graph its attributes.
	Keep      map[graph.Choice][]string
	Inventory graph.Inventory
	Restore   func(*graph.Graph)
}

// A Job is one attempt to write a graph.
//
// What is known only later is an unknown value with a Term, which is a function of other values,
// or has a *Variable or an Attribute as its Source. The values that a job gives hold no secret.
type Job struct {
	Graph *graph.Graph
	Options

	*attempts
	diags     diag.Collector
	files     []File
	copies    map[string]File // by path
	sizes     map[*value.Term]int
	hidden    map[*value.Term]*value.Term
	variables []*Variable
	secrets   map[string]*Variable // by the place where they stood
	names     *Names               // of variables
	mappings  mappings
	uses      uses
	deferred  map[string][]graph.Deferral // by node
	standIns  map[*graph.Node][]*graph.Node
	again     bool // it has learnt something of the inputs, and its result is void
}

// Run exports a design. If the diagnostics have errors, there are no files.
func Run(design *check.Design, format *Format, options Options) ([]File, diag.List) {
	if len(options.Only) > 0 && !format.Parts {
		var refusal diag.Collector
		refusal.Add(diag.CannotExport, source.Span{}, "the format %s takes the whole graph; export the part to tosca first", format.Name)
		return nil, refusal.List()
	}
	a, found := newAttempts(design, format, options)
	if found.HasErrors() {
		return nil, found
	}
	for {
		job, problems := a.job()
		if problems.HasErrors() {
			return nil, problems
		}
		if format.Write(job); job.again {
			continue
		}
		if !job.Failed() { // or some reads may not have been made
			job.refuseUnread()
		}
		if found = diag.Merge(found, design.With(job.diags.List())); found.HasErrors() {
			return nil, found
		}
		return job.Files(), found
	}
}

// Files gives those that have been added, and then the copies.
func (j *Job) Files() []File {
	files := slices.Clone(j.files)
	for _, path := range slices.Sorted(maps.Keys(j.copies)) {
		files = append(files, j.copies[path])
	}
	return files
}

// Add adds a file to the export.
func (j *Job) Add(path string, data []byte) { j.files = append(j.files, File{Path: path, Data: data}) }

// Nodes gives those that a platform has to make: not the noop ones, nor those that others stand in for.
// One that would come from Libretto's inventory is an error.
func (j *Job) Nodes() []*graph.Node {
	for _, d := range j.Graph.Deferred {
		if d.Otherwise == "" && !d.Optional {
			j.Fail(At(&j.Graph.Node(d.Node).Entity), "it needs a node from the inventory, which only Libretto has")
		}
	}
	return slices.DeleteFunc(slices.Clone(j.Graph.Nodes), func(n *graph.Node) bool { return n.Directive != check.Create })
}

// Deferred gives what a node leaves to the inventory.
func (j *Job) Deferred(n *graph.Node) []graph.Deferral {
	if j.deferred == nil {
		j.deferred = map[string][]graph.Deferral{}
		for _, d := range j.Graph.Deferred {
			j.deferred[d.Node] = append(j.deferred[d.Node], d)
		}
	}
	return j.deferred[n.ID]
}

// StandIns gives the nodes that stand in for a substituted one.
func (j *Job) StandIns(n *graph.Node) []*graph.Node {
	if j.standIns == nil {
		j.standIns = map[*graph.Node][]*graph.Node{}
		for _, inner := range j.Graph.Nodes {
			j.standIns[inner.Parent] = append(j.standIns[inner.Parent], inner)
		}
	}
	return j.standIns[n]
}

// ServiceName gives what the design calls itself.
func (j *Job) ServiceName() string {
	return cmp.Or(j.design.Program.Entry.File.Meta("template_name").Str(), "service")
}
