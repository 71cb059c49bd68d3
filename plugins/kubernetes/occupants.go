package main

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
)

// metadataOnly keeps the pages of a list small, and the values of Secrets out of them.
const metadataOnly = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json"

// occupant names an object that Kubernetes would delete with a Namespace or a definition, or gives "".
// The node's own have gone by then.
func (c *cluster) occupant(holder object) (string, error) {
	switch holder.kind() {
	case "Namespace":
		return c.occupantOfNamespace(holder.text("metadata", "name"))
	case definitionKind:
		for _, version := range holder.list("spec", "versions") {
			if version["served"] == true { // each shows all the objects
				base := c.base(holder.text("spec", "group") + "/" + version.text("name"))
				return c.firstLasting(base+"/"+holder.text("spec", "names", "plural"), holder.text("spec", "names", "kind"))
			}
		}
		return "the objects of a kind that is not served", nil
	}
	return "", nil
}

func (c *cluster) occupantOfNamespace(namespace string) (string, error) {
	groups, err := c.get(c.Server + "/apis")
	if err != nil {
		return "", err
	}
	versions := []string{"v1"}
	for _, group := range groups.list("groups") {
		for _, version := range group.list("versions") { // the preferred one may lack some kinds
			versions = append(versions, version.text("groupVersion"))
		}
	}
	for _, version := range versions {
		resources, err := c.resources(version)
		if err != nil {
			return "", err
		}
		for _, r := range resources {
			if !r.namespaced || !r.stored || r.kind == "Event" {
				continue
			}
			if found, err := c.firstLasting(c.collection(version, r, namespace), r.kind); found != "" || err != nil {
				return found, err
			}
		}
	}
	return "", nil
}

// firstLasting names the first object of a collection that somebody would miss, or gives "".
func (c *cluster) firstLasting(collection, kind string) (string, error) {
	for next := ""; ; {
		page, err := c.send("GET", collection+"?limit=100&continue="+url.QueryEscape(next), metadataOnly, nil)
		if err != nil {
			return "", err
		}
		for _, o := range page.list("items") {
			if o["kind"] = kind; isFurniture(o) {
				continue
			}
			if lasting, err := c.lasts(o, nil); lasting || err != nil {
				return fmt.Sprint(o), err
			}
		}
		if next = page.text("metadata", "continue"); next == "" {
			return "", nil
		}
	}
}

// isFurniture reports whether Kubernetes itself puts an object in every namespace, or beside every Service.
func isFurniture(o object) bool {
	switch o.String() {
	case "ServiceAccount default", "ConfigMap kube-root-ca.crt":
		return true
	}
	managers := o.list("metadata", "managedFields")
	return o.text("kind") == "Endpoints" && len(managers) == 1 && managers[0].text("manager") == "kube-controller-manager"
}

// lasts reports whether an object will be there once the garbage collector has caught up, unlike
// the pods of a deleted Deployment. Below holds the uids of those that it was reached from.
func (c *cluster) lasts(o object, below []string) (bool, error) {
	owners, uid := o.list("metadata", "ownerReferences"), o.text("metadata", "uid")
	if o.isBeingDeleted() || len(owners) == 0 || slices.Contains(below, uid) {
		return !o.isBeingDeleted(), nil
	}
	for _, reference := range owners {
		reference["metadata"] = map[string]any{"name": reference["name"], "namespace": o.at("metadata", "namespace")}
		address, err := c.address(reference)
		if errors.Is(err, errUnknownKind) {
			return true, nil // nor can the collector tell
		} else if err != nil {
			return false, err
		}
		owner, err := c.get(address)
		if err != nil {
			return false, err
		} else if owner == nil || owner.text("metadata", "uid") != reference.text("uid") {
			continue
		}
		if lasting, err := c.lasts(owner, append(below, uid)); lasting || err != nil {
			return lasting, err
		}
	}
	return false, nil
}
