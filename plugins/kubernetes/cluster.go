package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

const (
	fieldManager = "libretto"
	// ownerAnnotation holds the instance of the node that has created an object.
	ownerAnnotation = "libretto/owner"
	pause           = 250 * time.Millisecond
)

// A cluster is the API server, with the step's inputs.
type cluster struct {
	step  *sdk.Step
	kinds map[string][]apiResource // by apiVersion
	// defining is set once a CustomResourceDefinition has been applied, whose kind takes a moment to be served.
	defining bool

	Server    string            `json:"server"`
	Namespace string            `json:"namespace"`
	Objects   []json.RawMessage `json:"objects"`
	LeaveTo   []string          `json:"leave_to"`
}

type apiResource struct {
	Name, Kind string
	Namespaced bool
}

var errUnknownKind = errors.New("the cluster does not know that kind")

// send gives the answer, or nil for one that says that there is no such thing.
func (c *cluster) send(method, address, contentType string, body any) (answer object, err error) {
	request := abi.HTTP{Method: method, URL: address, Headers: map[string]string{"Accept": "application/json"}}
	if body != nil {
		request.Headers["Content-Type"] = contentType
		if request.Body, err = json.Marshal(body); err != nil {
			return nil, err
		}
	}
	reply, err := c.step.HTTP(request)
	if err != nil || reply.Status == 404 && method != "PATCH" {
		return nil, err
	}
	err = json.Unmarshal(reply.Data, &answer)
	if reply.Status >= 300 && answer.text("message") != "" {
		return nil, errors.New(answer.text("message"))
	}
	return answer, cmp.Or(sdk.Succeeded(reply), err)
}

func (c *cluster) get(address string) (object, error) { return c.send("GET", address, "", nil) }

// address asks the server where objects of a kind are.
func (c *cluster) address(o object) (string, error) {
	version, name, namespace := o.text("apiVersion"), o.text("metadata", "name"), cmp.Or(o.text("metadata", "namespace"), c.Namespace)
	if !regexp.MustCompile(`^([a-z0-9][a-z0-9.-]*/)?[a-z0-9]+$`).MatchString(version) || strings.Trim(name, ".") == "" || strings.Trim(namespace, ".") == "" {
		return "", errors.New("its apiVersion, name or namespace is not valid")
	}
	base := strings.TrimSuffix(c.Server, "/") + "/api/" + version
	if strings.Contains(version, "/") {
		base = strings.TrimSuffix(c.Server, "/") + "/apis/" + version
	}
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(pause) {
		if c.kinds[version] == nil {
			listed, err := c.get(base)
			if err != nil {
				return "", err
			}
			for _, r := range listed.list("resources") {
				c.kinds[version] = append(c.kinds[version], apiResource{r.text("name"), r.text("kind"), r["namespaced"] == true})
			}
		}
		for _, r := range c.kinds[version] {
			if r.Kind == o.text("kind") && !strings.Contains(r.Name, "/") {
				if r.Namespaced {
					base += "/namespaces/" + url.PathEscape(namespace)
				}
				return base + "/" + r.Name + "/" + url.PathEscape(name), nil
			}
		}
		if delete(c.kinds, version); !c.defining || time.Now().After(deadline) {
			return "", errUnknownKind
		}
	}
}

func (c *cluster) owns(live object) bool {
	return live.text("metadata", "annotations", ownerAnnotation) == c.step.Instance
}

// find gives an object's address, and what is there, if anything is. That must be the node's own.
func (c *cluster) find(o object) (address string, live object, err error) {
	if address, err = c.address(o); err == nil {
		live, err = c.get(address)
	}
	if live != nil && !c.owns(live) {
		return "", nil, errors.New("it is there already, and this node did not create it")
	}
	return address, live, err
}

// apply records an object before it sends it, as the answer may be lost. It gives the object's address.
func (c *cluster) apply(o object) (string, error) {
	address, live, err := c.find(o)
	if err != nil {
		return "", err
	}
	if err := c.step.Own(c.recordOf(o, address), address); err != nil {
		return "", err
	}
	if _, err := c.patch(address, o, live, ""); err != nil {
		return "", err
	}
	c.step.Logf("Applied %s", o)
	c.defining = c.defining || o.text("kind") == "CustomResourceDefinition"
	return address, nil
}

// recordOf leaves the version out, so that an object whose apiVersion changes is still the same one.
func (c *cluster) recordOf(o object, address string) string {
	name := o.text("metadata", "name")
	if _, rest, namespaced := strings.Cut(strings.TrimPrefix(address, c.Server), "/namespaces/"); namespaced && strings.Contains(rest, "/") {
		name = rest[:strings.Index(rest, "/")+1] + name
	}
	if group, _, grouped := strings.Cut(o.text("apiVersion"), "/"); grouped {
		name += " (" + group + ")"
	}
	return recordPrefix + o.text("kind") + " " + name
}

// patch is a server-side apply. It takes back the fields that people have changed, but not those of controllers.
func (c *cluster) patch(address string, o, live object, options string) (object, error) {
	metadata := o.part("metadata")
	if o.part("metadata", "annotations") == nil {
		metadata["annotations"] = map[string]any{}
	}
	o.part("metadata", "annotations")[ownerAnnotation] = c.step.Instance
	if live != nil {
		metadata["uid"] = live.text("metadata", "uid") // so that it fails if another object has taken the name meanwhile
		c.leaveControlled(o, live)
	}
	return c.send("PATCH", address+"?fieldManager="+fieldManager+"&force=true&fieldValidation=Strict"+options, "application/apply-patch+yaml", o)
}

// delete removes a recorded object if it is still the node's own, and waits for its finalizers.
func (c *cluster) delete(record string) error {
	address := c.step.Resources[record]
	for ; ; time.Sleep(pause) {
		live, err := c.get(address)
		switch {
		case err != nil:
			return err
		case live == nil || !c.owns(live):
			return c.step.Own(record, "")
		case live.text("metadata", "deletionTimestamp") != "":
			continue
		}
		options := map[string]any{"propagationPolicy": "Background", "preconditions": map[string]any{"uid": live.text("metadata", "uid")}}
		if _, err := c.send("DELETE", address, "application/json", options); err != nil {
			return fmt.Errorf("it cannot be deleted: %w", err)
		}
		c.step.Logf("Deleted %s", live)
	}
}
