package main

import (
	"cmp"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

type apiResource struct {
	name, kind string
	namespaced bool
	// stored is false for what is only computed, such as metrics and reviews.
	stored bool
}

var (
	errUnknownKind = errors.New("the cluster does not know that kind")
	validVersion   = regexp.MustCompile(`^([a-z0-9][a-z0-9.-]*/)?[a-z0-9]+$`)
)

func (c *cluster) base(version string) string {
	if strings.Contains(version, "/") {
		return c.Server + "/apis/" + version
	}
	return c.Server + "/api/" + version
}

// resources asks the server which kinds an apiVersion has.
func (c *cluster) resources(version string) ([]apiResource, error) {
	if c.kinds[version] != nil {
		return c.kinds[version], nil
	}
	listed, err := c.get(c.base(version))
	for _, r := range listed.list("resources") {
		if verbs, _ := r["verbs"].([]any); !strings.Contains(r.text("name"), "/") {
			stored := slices.Contains(verbs, any("list")) && slices.Contains(verbs, any("delete"))
			c.kinds[version] = append(c.kinds[version], apiResource{r.text("name"), r.text("kind"), r["namespaced"] == true, stored})
		}
	}
	return c.kinds[version], err
}

func (c *cluster) collection(version string, r apiResource, namespace string) string {
	if r.namespaced {
		return c.base(version) + "/namespaces/" + url.PathEscape(namespace) + "/" + r.name
	}
	return c.base(version) + "/" + r.name
}

func (c *cluster) address(o object) (string, error) {
	version, name, namespace := o.text("apiVersion"), o.text("metadata", "name"), cmp.Or(o.text("metadata", "namespace"), c.Namespace)
	if !validVersion.MatchString(version) || strings.Trim(name, ".") == "" || strings.Trim(namespace, ".") == "" {
		return "", errors.New("its apiVersion, name or namespace is not valid")
	}
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(pause) {
		resources, err := c.resources(version)
		if err != nil {
			return "", err
		}
		for _, r := range resources {
			if r.kind == o.text("kind") {
				return c.collection(version, r, namespace) + "/" + url.PathEscape(name), nil
			}
		}
		if delete(c.kinds, version); !c.defining || time.Now().After(deadline) {
			return "", errUnknownKind
		}
	}
}
