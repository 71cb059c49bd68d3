// Kubernetes is the plugin that manages objects through a cluster's API server.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

// recordPrefix starts the name of the resource that holds an object's address.
const recordPrefix = "Kubernetes "

func main() { sdk.Run(handle) }

func handle(step *sdk.Step) (any, error) {
	c := &cluster{step: step, Namespace: "default", kinds: map[string][]apiResource{}}
	if err := step.Decode(c); err != nil {
		return nil, err
	}
	c.Server = strings.TrimSuffix(c.Server, "/")
	switch step.Operation {
	case abi.Stop:
		return nil, nil
	case abi.Delete:
		return nil, c.prune(nil)
	}
	objects, err := c.wanted()
	if err != nil {
		return nil, err
	}
	switch step.Operation {
	case abi.Check:
		return c.check(objects)
	case abi.Ready:
		return c.ready(objects)
	}
	var addresses []string
	for _, o := range objects {
		address, err := c.apply(o)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o, err)
		}
		addresses = append(addresses, address)
	}
	// Only a change drops objects. A node may apply others in each of its other operations.
	if step.Operation == abi.Modify {
		err = c.prune(addresses)
	}
	return nil, err
}

// wanted gives the artifact's objects and those of the input, with what others lie in coming first.
func (c *cluster) wanted() ([]object, error) {
	text, err := c.step.ReadArtifact()
	if err != nil {
		return nil, err
	}
	objects, err := readManifest(text)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", c.step.Artifact, err)
	}
	for _, raw := range c.Objects {
		var o object
		decoder := json.NewDecoder(bytes.NewReader(raw))
		if decoder.UseNumber(); decoder.Decode(&o) != nil {
			return nil, errors.New(`each entry of input "objects" must be a map`)
		}
		objects = append(objects, o)
	}
	for _, o := range objects {
		if o.text("apiVersion") == "" || o.text("kind") == "" || o.text("metadata", "name") == "" {
			return nil, errors.New("each object needs an apiVersion, a kind and a metadata.name")
		}
		o.encodeSecret()
	}
	isHolder := func(o object) bool { return o.tier() == holderTier }
	holders := slices.DeleteFunc(slices.Clone(objects), func(o object) bool { return !isHolder(o) })
	return append(holders, slices.DeleteFunc(objects, isHolder)...), nil
}

// check compares each object with what applying it would make of it, so that defaults and spellings do not count.
func (c *cluster) check(objects []object) (any, error) {
	var differences []string
	for _, o := range objects {
		address, live, err := c.find(o)
		if err != nil && !errors.Is(err, errUnknownKind) {
			return nil, fmt.Errorf("%s: %w", o, err)
		} else if live == nil {
			differences = append(differences, fmt.Sprintf("%s is gone", o))
			continue
		}
		applied, err := c.patch(address, o, live, "&dryRun=All")
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o, err)
		}
		delete(applied, "status")
		for _, field := range []string{"managedFields", "resourceVersion", "generation"} {
			delete(applied.part("metadata"), field)
		}
		for _, path := range sdk.Compare(map[string]any(applied), map[string]any(live)) {
			differences = append(differences, fmt.Sprintf("%s of %s has been changed", path, o))
		}
	}
	return sdk.Differs(differences...)
}

func (c *cluster) ready(objects []object) (any, error) {
	for _, o := range objects {
		_, live, err := c.find(o)
		var reason string
		if err == nil {
			reason, err = live.waitsFor()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o, err)
		} else if reason != "" {
			return sdk.NotReady(fmt.Sprintf("%s %s", o, reason))
		}
	}
	return nil, nil
}
