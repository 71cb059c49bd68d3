package csar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// quote protects a path that would not be read back as it is, here or by the
// tools that read TOSCA.meta as YAML.
func quote(name string) string {
	if name != strings.TrimSpace(name) || strings.ContainsAny(name, `:#"'`) || strings.IndexAny(name, "[]{}*&!|>%@`,?-") == 0 {
		return strconv.Quote(name)
	}
	return name
}

// Bytes gives the text of TOSCA.meta.
func (m Meta) Bytes() []byte {
	var head Block
	if m.Version == legacyVersion {
		head = Block{{"TOSCA-Meta-File-Version", "1.0"}}
	}
	head = append(head,
		Field{"CSAR-Version", cmp.Or(m.Version, version)},
		Field{"Created-By", cmp.Or(m.CreatedBy, "Libretto")},
		Field{"Entry-Definitions", quote(m.Entry)})
	if len(m.Others) > 0 {
		names := make([]string, len(m.Others))
		for i, name := range m.Others {
			if names[i] = quote(name); strings.ContainsFunc(name, unicode.IsSpace) {
				names[i] = strconv.Quote(name)
			}
		}
		head = append(head, Field{"Other-Definitions", strings.Join(names, " ")})
	}

	var text []byte
	for _, block := range append([]Block{append(head, m.Extra...)}, m.laterBlocks()...) {
		for _, f := range block {
			text = fmt.Appendf(text, "%s: %s\n", f.Key, f.Value)
		}
		text = append(text, '\n')
	}
	return text[:len(text)-1]
}

// laterBlocks puts each digest into its file's block, or into a new one.
func (m Meta) laterBlocks() []Block {
	var blocks []Block
	if m.Complete {
		blocks = append(blocks, Block{completeMark})
	}
	digests := maps.Clone(m.Digests)
	for _, block := range m.Blocks {
		name := blockName(block)
		if m.Complete && block.get("Hash") != "" && CheckPath(name) == nil { // of another algorithm, and perhaps out of date
			block = block.without("Algorithm", "Hash")
		}
		if digest, ok := digests[name]; ok && block.get("Hash") == "" && block.get("Algorithm") == "" {
			block = slices.Concat(block, Block{{"Algorithm", algorithm}, {"Hash", digest}})
			delete(digests, name)
		}
		blocks = append(blocks, block)
	}
	for _, name := range slices.Sorted(maps.Keys(digests)) {
		blocks = append(blocks, Block{{"Name", quote(name)}, {"Algorithm", algorithm}, {"Hash", digests[name]}})
	}
	return blocks
}
