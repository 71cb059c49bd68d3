// Package catalog brings what has been published into a design: profiles by their names, and substitutions as
// candidates. It reads all of that through the design's own Source, starting with an index. So whoever keeps the
// files that were read, as a deployment does, gets the same design again whatever is published later.
package catalog

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/load"
	"libretto/core/model"
	"libretto/core/source"
)

const scheme = "catalog://"

// IndexLocation is that of a JSON list of Entry. Of two that offer the same, the earlier wins.
const IndexLocation = scheme + "index"

// An Entry is a published version that offers something to other designs.
type Entry struct {
	Service string `json:"service"`
	Version int64  `json:"version"`
	// Foreign names the team that has published it, unless that is the design's own.
	Foreign string `json:"foreign,omitempty"`
	Offer
}

// An Offer is what a version holds for other designs. Its paths start at the version's root.
type Offer struct {
	// Profiles gives the file of each of its own profiles.
	Profiles map[string]string `json:"profiles,omitempty"`
	// Bundled gives those that it has copies of. They are found only once something of the version is in use.
	Bundled       map[string]string `json:"bundled,omitempty"`
	Substitutions []Substitution    `json:"substitutions,omitempty"`
}

// A Substitution is a file whose service can stand in for a node.
type Substitution struct {
	Path string `json:"path"`
	// Types names the type of that node, and its ancestors.
	Types []string `json:"types"`
}

// Location gives that of a file of the version. It has the form of one in an archive, which no reference can leave.
func (e Entry) Location(path string) string {
	return fmt.Sprintf("%s%s.%d!/%s", scheme, e.Service, e.Version, path)
}

// Holds reports whether a location is the index or a published file.
func Holds(location string) bool { return strings.HasPrefix(location, scheme) }

// Parse takes apart what Location gives.
func Parse(location string) (e Entry, path string, ok bool) {
	version, path, isFile := strings.Cut(strings.TrimPrefix(location, scheme), "!/")
	service, number, _ := strings.Cut(version, ".")
	n, err := strconv.ParseInt(number, 10, 64)
	return Entry{Service: service, Version: n}, path, Holds(location) && isFile && err == nil
}

// Load is load.Load with the catalog. The candidates come last among the program's Others. The index is read only by a
// design that needs it, and a Source without one has an empty catalog.
func Load(src load.Source, opt load.Options) *load.Program {
	s := &shelf{Source: src}
	program := load.Load(s, opt)
	tried := map[string]bool{}
	for hasAbstractNodes(program) && len(s.entries()) > 0 {
		design := check.Check(program, check.Options{})
		candidate := s.nextCandidate(design, tried)
		if candidate == "" {
			break
		}
		tried[candidate] = true
		wider := opt
		wider.Others = append(slices.Clip(opt.Others), candidate)
		if grown := load.Load(s, wider); fits(check.Check(grown, check.Options{}), design) {
			opt, program = wider, grown
		}
	}
	if s.fault != nil {
		var found diag.Collector
		found.Add(diag.ImportFailed, source.Span{}, "the catalog cannot be read: %v", s.fault)
		program.Diagnostics = diag.Merge(program.Diagnostics, found.List())
	}
	return program
}

// WithProfiles gives a Source that also finds the published profiles.
func WithProfiles(src load.Source) load.Source { return &shelf{Source: src} }

// A shelf is a Source that finds published profiles too.
type shelf struct {
	load.Source
	index []Entry
	fault error
	used  []string // the roots of the versions of which something has been read
}

func (s *shelf) entries() []Entry {
	if s.index == nil {
		s.index = []Entry{}
		data, err := s.Source.Read(IndexLocation)
		if err == nil {
			err = json.Unmarshal(data, &s.index)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			s.fault = err
		}
	}
	return s.index
}

// Read implements load.Source.
func (s *shelf) Read(location string) ([]byte, error) {
	if e, _, ok := Parse(location); ok && !slices.Contains(s.used, e.Location("")) {
		s.used = append(s.used, e.Location(""))
	}
	return s.Source.Read(location)
}

// Origin implements load.Redirecting.
func (s *shelf) Origin(location string) string { return load.Origin(s.Source, location) }

// Profile implements load.Source. The design's own profiles come first.
func (s *shelf) Profile(name string) (string, error) {
	location, err := s.Source.Profile(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return location, err
	}
	for _, e := range s.entries() {
		if path, found := e.Profiles[name]; found {
			return e.Location(path), nil
		}
	}
	for _, e := range s.entries() {
		if path, found := e.Bundled[name]; found && slices.Contains(s.used, e.Location("")) {
			return e.Location(path), nil
		}
	}
	return "", err
}

// hasAbstractNodes looks at the text alone, so that most designs are checked only once.
func hasAbstractNodes(program *load.Program) bool {
	isAbstract := func(node *model.Template) bool {
		return slices.ContainsFunc(node.Directives, func(directive model.Name) bool { return strings.HasPrefix(directive.Text, "substitut") })
	}
	return slices.ContainsFunc(append([]*load.Unit{program.Entry}, program.Others...), func(unit *load.Unit) bool {
		return unit.File.Service != nil && slices.ContainsFunc(unit.File.Service.Nodes, isAbstract)
	})
}

func services(design *check.Design) []*check.Service {
	return append([]*check.Service{design.Service}, design.Substitutes...)
}

// wanting lists the abstract nodes for which the design has no substitution that is sure to be taken.
func wanting(design *check.Design) (nodes []*check.Template) {
	for _, service := range services(design) {
		for _, node := range service.Nodes.Items() {
			isSure := func(other *check.Service) bool {
				return other != service && !Holds(other.Unit.Location) && other.Substitution.Decl.Filter == nil && other.Substitution.Type.Is(node.Type)
			}
			if slices.Contains(node.Directives, check.Substitute) && !node.Type.Broken && !slices.ContainsFunc(design.Substitutes, isSure) {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

// nextCandidate goes by the names of types. Whether they are the same types shows once the candidate is loaded.
func (s *shelf) nextCandidate(design *check.Design, tried map[string]bool) string {
	nodes := wanting(design)
	for _, e := range s.entries() {
		if !e.isTrustedBy(design) {
			continue
		}
		for _, sub := range e.Substitutions {
			if !tried[e.Location(sub.Path)] && slices.ContainsFunc(nodes, func(node *check.Template) bool {
				return slices.Contains(sub.Types, node.Type.Name) || slices.Contains(node.Type.Names(), sub.Types[0])
			}) {
				return e.Location(sub.Path)
			}
		}
	}
	return ""
}

// isTrustedBy keeps a stranger's substitution, which would run with the design's grants, out of a design that has not
// asked for it: by naming the team, or by importing a profile of the same service.
func (e Entry) isTrustedBy(design *check.Design) bool {
	isImported := func(unit *load.Unit) bool {
		from, _, ok := Parse(unit.Location)
		return ok && from.Service == e.Service
	}
	return e.Foreign == "" || slices.ContainsFunc(design.Program.Units, isImported) ||
		slices.ContainsFunc(design.Service.Decl.TrustedTeams(), func(team string) bool { return strings.EqualFold(team, e.Foreign) })
}

// fits reports whether the last substitution of a design is of use, and has brought no mistake into it.
func fits(design, before *check.Design) bool {
	if len(design.Substitutes) <= len(before.Substitutes) || errorsOf(design) > errorsOf(before) {
		return false
	}
	offered := design.Substitutes[len(design.Substitutes)-1].Substitution.Type
	return slices.ContainsFunc(wanting(design), func(node *check.Template) bool { return offered.Is(node.Type) || node.Type.Is(offered) })
}

func errorsOf(design *check.Design) (count int) {
	for _, d := range design.Diagnostics {
		if d.Severity == diag.Error {
			count++
		}
	}
	return count
}
