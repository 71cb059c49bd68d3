package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

const (
	fieldManager = "libretto"
	// ownerAnnotation holds the instance of the node that has created an object.
	ownerAnnotation = "libretto/owner"
	// nobody is the owner of an object that a node has created and then left to its other users. Any node may
	// apply it, and none deletes it.
	nobody = "nobody"
	pause  = 250 * time.Millisecond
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

// A refusal is the server's own account of a failure.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

// send gives the answer, or nil for one that says that there is no such thing. The media type is that of
// the body or, if there is none, of the answer that is wanted.
func (c *cluster) send(method, address, mediaType string, body any) (answer object, err error) {
	request := abi.HTTP{Method: method, URL: address, Headers: map[string]string{"Accept": mediaType}}
	if body != nil {
		request.Headers = map[string]string{"Accept": "application/json", "Content-Type": mediaType}
		if request.Body, err = json.Marshal(body); err != nil {
			return nil, err
		}
	}
	reply, err := c.step.HTTP(request)
	if err != nil || reply.Status == 404 && method != "PATCH" {
		return nil, err
	}
	if reply.Status == 401 {
		return nil, errors.New("the cluster does not accept the environment's credential, which may have expired")
	}
	if warning := reply.Headers["Warning"]; warning != "" && method == "PATCH" { // such as of a deprecated version
		c.step.Logf("The cluster warns: %s", strings.ReplaceAll(warning, "299 - ", ""))
	}
	err = json.Unmarshal(reply.Data, &answer)
	if reply.Status >= 300 && answer.text("message") != "" {
		return nil, refusal{reply.Status, answer.text("message")}
	}
	return answer, cmp.Or(sdk.Succeeded(reply), err)
}

func (c *cluster) get(address string) (object, error) {
	return c.send("GET", address, "application/json", nil)
}

// find gives an object's address, and what is there, if anything is. That must be the node's own, or nobody's.
func (c *cluster) find(o object) (address string, live object, err error) {
	if address, err = c.address(o); err == nil {
		live, err = c.get(address)
	}
	if live != nil && live.owner() != c.step.Instance && live.owner() != nobody {
		return "", nil, errors.New("it is there already, and this node did not create it")
	}
	return address, live, err
}

// apply records an object before it sends it, as the answer may be lost. It gives the object's address.
func (c *cluster) apply(o object) (string, error) {
	address, live, err := c.find(o)
	if err == nil && live.isBeingDeleted() { // what is applied to it would go with it
		live, err = nil, c.awaitEnd(address, live)
	}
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
	if o.group() != "" {
		name += " (" + o.group() + ")"
	}
	return recordPrefix + o.text("kind") + " " + name
}

// patch is a server-side apply. It takes back the fields that people have changed, but not those of controllers.
func (c *cluster) patch(address string, o, live object, options string) (object, error) {
	metadata := o.part("metadata")
	if o.part("metadata", "annotations") == nil {
		metadata["annotations"] = map[string]any{}
	}
	o.part("metadata", "annotations")[ownerAnnotation] = cmp.Or(live.owner(), c.step.Instance)
	// What kubectl prints has the server's own fields, with which an apply fails.
	for _, field := range []string{"uid", "resourceVersion", "managedFields", "creationTimestamp", "generation"} {
		delete(metadata, field)
	}
	if live != nil {
		metadata["uid"] = live.text("metadata", "uid") // so that it fails if another object has taken the name meanwhile
		c.leaveControlled(o, live)
	}
	return c.send("PATCH", address+"?fieldManager="+fieldManager+"&force=true&fieldValidation=Strict"+options, "application/apply-patch+yaml", o)
}
