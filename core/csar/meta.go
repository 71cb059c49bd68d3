package csar

import (
	"fmt"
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
	// Blank lines that have crept into the first block must not hide the entry.
	last := slices.IndexFunc(blocks, func(b Block) bool { return b.get("Entry-Definitions") != "" })
	for last+1 < len(blocks) && blocks[last+1].get("Other-Definitions") != "" {
		last++
	}
	head, later := slices.Concat(blocks[:max(last, 0)+1]...), blocks[max(last, 0)+1:]
	m := Meta{
		Version:   unquote(head.get("CSAR-Version")),
		CreatedBy: head.get("Created-By"),
		Entry:     cleanMetaPath(unquote(head.get("Entry-Definitions"))),
		Extra:     head.without("TOSCA-Meta-File-Version", "CSAR-Version", "Created-By", "Entry-Definitions", "Other-Definitions"),
	}
	if m.Others, err = splitNames(head.get("Other-Definitions")); err != nil {
		return Meta{}, err
	}
	for _, block := range later {
		m.addBlock(block)
	}
	return m, nil
}

func parseBlocks(text string) ([]Block, error) {
	if strings.Contains(text, "\x00") {
		return nil, fmt.Errorf("%s holds zero bytes, so it is binary, or UTF-16 without a byte order mark; save it as UTF-8", MetaPath)
	}
	var blocks []Block
	open := false
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if line == "" {
			open = false
			continue
		}
		if line[0] == '#' || line == "---" || line == "..." { // some tools write it as YAML
			continue
		}
		key, value, found := strings.Cut(line, ":")
		if !found || key == "" {
			return nil, fmt.Errorf("line %d of %s is not of the form \"Key: value\"", i+1, MetaPath)
		}
		parts, margin := []string{strings.TrimSpace(value)}, indentation(lines[i])
		for ; i+1 < len(lines) && indentation(lines[i+1]) > margin; i++ {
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

// indentation is 0 for a blank line.
func indentation(line string) int {
	return max(strings.IndexFunc(line, func(r rune) bool { return r != ' ' && r != '\t' }), 0)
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
