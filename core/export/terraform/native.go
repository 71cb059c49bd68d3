package terraform

import (
	"path"
	"slices"
	"strings"

	"libretto/core/export"
	"libretto/core/export/operations"
	"libretto/core/value"
)

// A native is a block that is removed by being destroyed: a module, or one of a mapping's.
type native struct {
	address string
	block   *body
	after   []string
}

func (w *writer) addNative(node, address string, block *body, after []string) {
	w.natives[node] = append(w.natives[node], &native{address, block, slices.Clone(after)})
	dependsOn(block, after)
}

// orderRemoval has a node's natives destroyed before some resources, and gives their addresses.
func (w *writer) orderRemoval(node string, later []string) (addresses []string) {
	for _, n := range w.natives[node] {
		addresses = append(addresses, n.address)
	}
	later = slices.DeleteFunc(slices.Clone(later), func(address string) bool { return slices.Contains(addresses, address) })
	for _, n := range w.natives[node] {
		n.after = append(n.after, later...)
		dependsOn(n.block, n.after)
	}
	return addresses
}

// writeModule calls a node's own module, with the inputs of its operation as the variables.
func (w *writer) writeModule(step *operations.Step, after []string) {
	module, source := w.modules[step.Node], step.Request.Get("artifact").Str()
	if w.natives[step.Node] != nil {
		w.Fail(step.Place, "more than one of its operations applies a module")
	}
	if step.Request.Get("downloads").Len() > 0 {
		w.Fail(step.Place, "its module is a download")
	}
	if extension := path.Ext(source); extension == ".tf" || extension == ".tofu" || extension == ".json" {
		source = path.Dir(source)
	}
	inputs := step.Request.Get("inputs")
	variables := inputs.With("variables", value.Value{}).With("use_credentials", value.Value{})
	if listed := inputs.Get("variables"); listed.Kind() == value.UnknownKind {
		w.Cannot(step.Place, listed)
	}
	for name, v := range inputs.Get("variables").Entries() {
		variables = variables.With(name, v)
	}
	block := w.main.open("module", strings.TrimPrefix(module, "module."))
	block.set("source", literal(value.String("./"+path.Join(export.Artifacts, source))))
	w.arguments(step.Place, block, variables)
	w.addNative(step.Node, module, block, after)
	w.addresses[step] = []string{module}
}

// writeMapped writes the blocks of a node's mapping.
func (w *writer) writeMapped(step *operations.Step, after []string) {
	w.Allow(step.Place, step.Mapping, "resources", "data", "providers")
	for name, provider := range step.Mapping.Get("providers").Entries() {
		if other := w.providers.Get(name); !other.IsAbsent() && !value.Equal(other, provider) {
			w.Fail(step.Place, "another mapping asks differently for provider %q", name)
		}
		w.providers = w.providers.With(name, provider)
	}
	var made []string
	for _, kind := range []struct{ key, block, prefix string }{{"data", "data", "data."}, {"resources", "resource", ""}} {
		if blocks := step.Mapping.Get(kind.key); !blocks.IsAbsent() && blocks.Kind() != value.MapKind {
			w.Fail(step.Place, "in its mapping, %s must be a map by type", kind.key)
		}
		for key, arguments := range step.Mapping.Get(kind.key).Entries() {
			names := labels(w.Name(w.Graph.Node(step.Node)), key)
			if !w.isName(step.Place, names[0]) || !w.isName(step.Place, names[1]) {
				continue
			}
			block := w.main.open(kind.block, names...)
			w.nested(step.Place, block, arguments)
			address := kind.prefix + strings.Join(names, ".")
			if w.taken[address] {
				w.Fail(step.Place, "its mapping makes %s, which is the address of another block", address)
			}
			if made, w.taken[address] = append(made, address), true; kind.prefix == "" {
				w.addNative(step.Node, address, block, after)
			} else {
				dependsOn(block, after)
			}
		}
	}
	if len(made) > 0 {
		w.addresses[step] = made
	}
}

// nested writes arguments, and the blocks that their key "blocks" has by type, each as a map or a list of maps.
func (w *writer) nested(at export.Place, block *body, arguments value.Value) {
	if arguments.Kind() != value.MapKind {
		w.Fail(at, "in its mapping, the arguments of a block must be a map")
	}
	w.arguments(at, block, arguments.With("blocks", value.Value{}))
	for kind, blocks := range arguments.Get("blocks").Entries() {
		if blocks.Kind() != value.ListKind {
			blocks = value.List(blocks)
		}
		for _, inner := range blocks.Items() {
			if w.isName(at, kind) {
				w.nested(at, block.open(kind), inner)
			}
		}
	}
}
