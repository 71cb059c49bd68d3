package csar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"libretto/core/source"
)

// The two places where an archive may keep its metadata.
const (
	MetaPath       = "TOSCA.meta"
	LegacyMetaPath = "TOSCA-Metadata/TOSCA.meta"
)

const (
	version       = "2.0"
	legacyVersion = "1.1"
	algorithm     = "SHA-256"
)

// completeMark is the block which says that every file has a digest.
var completeMark = Field{"Libretto-Manifest", "complete"}

// IsMeta reports whether a path is one of the two places of TOSCA.meta.
func IsMeta(name string) bool { return name == MetaPath || name == LegacyMetaPath }

// Meta is the content of TOSCA.meta.
type Meta struct {
	Version   string
	CreatedBy string
	// Entry is the path of the main TOSCA file.
	Entry string
	// Beside lists the other YAML files at the root, if Entry was found without TOSCA.meta. §17.3 allows none.
	Beside []string
	// Others are the paths of the substitution templates.
	Others []string
	// Extra holds the other keys of the first block, such as ETSI's.
	Extra Block
	// Blocks holds the later blocks, without their SHA-256 digests.
	Blocks []Block
	// Digests maps paths to the SHA-256 digests that blocks record for them,
	// with the keys Name, Algorithm and Hash as in ETSI SOL004.
	Digests map[string]string
	// Complete says that a file without a digest does not belong to the archive.
	Complete bool
	// Path and Text are those of the file that was read, if any. A signature covers them.
	Path string
	Text []byte
}

// Field is one line of TOSCA.meta.
type Field struct{ Key, Value string }

// Block is a run of fields between empty lines.
type Block []Field

func (b Block) get(key string) string {
	for _, f := range b {
		if strings.EqualFold(f.Key, key) {
			return f.Value
		}
	}
	return ""
}

func (b Block) without(keys ...string) Block {
	var rest Block
	for _, f := range b {
		if !slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(f.Key, key) }) {
			rest = append(rest, f)
		}
	}
	return rest
}

// ParseMeta reads TOSCA.meta of CSAR 1.0, 1.1 or 2.0.
func ParseMeta(data []byte) (Meta, error) {
	blocks, err := parseBlocks(source.Plain(data))
	if err != nil || len(blocks) == 0 {
		return Meta{}, err
	}
	head := blocks[0]
	m := Meta{
		Version:   unquote(head.get("CSAR-Version")),
		CreatedBy: head.get("Created-By"),
		Entry:     cleanMetaPath(unquote(head.get("Entry-Definitions"))),
		Extra:     head.without("TOSCA-Meta-File-Version", "CSAR-Version", "Created-By", "Entry-Definitions", "Other-Definitions"),
	}
	if m.Others, err = splitNames(head.get("Other-Definitions")); err != nil {
		return Meta{}, err
	}
	for _, block := range blocks[1:] {
		m.addBlock(block)
	}
	return m, nil
}

func parseBlocks(text string) ([]Block, error) {
	var blocks []Block
	open := false
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if line == "" {
			open = false
			continue
		}
		if line[0] == '#' {
			continue
		}
		key, value, found := strings.Cut(line, ":")
		if !found || key == "" {
			return nil, fmt.Errorf("line %d of %s is not of the form \"Key: value\"", i+1, MetaPath)
		}
		parts := []string{strings.TrimSpace(value)}
		for ; i+1 < len(lines) && isContinuation(lines[i+1]); i++ {
			parts = append(parts, strings.TrimSpace(lines[i+1]))
		}
		if !open {
			blocks, open = append(blocks, nil), true
		}
		last := &blocks[len(blocks)-1]
		*last = append(*last, Field{strings.TrimSpace(key), strings.TrimSpace(strings.Join(parts, " "))})
	}
	return blocks, nil
}

func isContinuation(line string) bool {
	return strings.TrimSpace(line) != "" && (line[0] == ' ' || line[0] == '\t')
}

func (m *Meta) addBlock(block Block) {
	if slices.Equal(block, Block{completeMark}) {
		m.Complete = true
		return
	}
	name, hash := blockName(block), block.get("Hash")
	if isSHA256(block.get("Algorithm")) && hash != "" && CheckPath(name) == nil { // a URL is no path
		if m.Digests == nil {
			m.Digests = map[string]string{}
		}
		m.Digests[name] = strings.ToLower(hash)
		if block = block.without("Algorithm", "Hash"); len(block) == 1 {
			return
		}
	}
	m.Blocks = append(m.Blocks, block)
}

func blockName(block Block) string { return metaName(unquote(block.get("Name"))) }

// metaName simplifies the path of a file, and leaves a URL as it is.
func metaName(name string) string {
	if strings.Contains(name, "://") {
		return name
	}
	return cleanMetaPath(name)
}

// cleanMetaPath simplifies a path that is written from the archive's root.
func cleanMetaPath(name string) string {
	return cleanEntryName(strings.TrimLeft(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// splitNames reads a list of paths, each of which may be in double quotes.
func splitNames(list string) ([]string, error) {
	var names []string
	for list != "" {
		end := strings.IndexFunc(list+" ", unicode.IsSpace)
		if list[0] == '"' {
			quoted, err := strconv.QuotedPrefix(list)
			if err != nil {
				return nil, fmt.Errorf("a quotation mark is not closed in Other-Definitions of %s", MetaPath)
			}
			end = len(quoted)
		}
		names = append(names, cleanMetaPath(unquote(list[:end])))
		list = strings.TrimSpace(list[end:])
	}
	return names, nil
}

func unquote(value string) string {
	if len(value) > 1 && value[0] == '\'' && value[len(value)-1] == '\'' {
		return value[1 : len(value)-1]
	}
	if text, err := strconv.Unquote(value); err == nil && value[0] == '"' {
		return text
	}
	return value
}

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
