package studio

import (
	"strings"

	"libretto/core/types"
)

// TOSCA has no notion of what a node looks like, so the category is read from the names of its type and ancestors.
var categoryWords = []struct {
	category Category
	words    []string
}{
	{CategorySecurity, []string{"cert", "key", "secret", "password", "security", "firewall"}},
	{CategoryDatabase, []string{"database", "dbms", "sql", "redis", "mongo"}},
	{CategoryStorage, []string{"storage", "volume", "bucket", "disk", "swift"}},
	{CategoryContainer, []string{"container", "docker", "pod", "kubernetes"}},
	{CategoryWeb, []string{"web", "site", "http", "nginx", "apache", "restresource"}},
	{CategoryNetwork, []string{"network", "subnet", "balancer", "proxy", "router", "virtuallink", "vducp", "extcp", "vipcp", "dns", "neutron", "octavia"}},
	{CategoryFile, []string{"file", "page", "directory", "folder", "config", "template"}},
	{CategoryCompute, []string{"compute", "server", "machine", "host"}},
	{CategorySoftware, []string{"software", "app", "runtime", "process", "module"}},
}

func categoryOf(t *types.Type) Category {
	for ancestor := range t.Ancestry() {
		name := strings.ToLower(shortName(ancestor.Name))
		for _, candidate := range categoryWords {
			for _, word := range candidate.words {
				if strings.Contains(name, word) {
					return candidate.category
				}
			}
		}
	}
	return CategoryOther
}

func iconOf(t *types.Type) string { return t.Meta("icon").Str() }

// shortName drops the namespace and the dotted prefix in lower case: tosca.nodes.Storage.Block is Storage.Block.
func shortName(name string) string {
	name = name[strings.LastIndexByte(name, ':')+1:]
	for {
		first, rest, dotted := strings.Cut(name, ".")
		if !dotted || rest == "" || first != strings.ToLower(first) {
			return name
		}
		name = rest
	}
}

func lastWord(name string) string { return name[strings.LastIndexAny(name, ".:")+1:] }
