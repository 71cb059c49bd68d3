package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"strings"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

func (r *resource) send(method, address string, body []byte, more map[string]string) (abi.Reply, error) {
	headers := map[string]string{"Accept": "application/json"}
	if body != nil {
		headers["Content-Type"] = "application/json"
	}
	maps.Copy(headers, more)
	for name, text := range r.Headers {
		maps.DeleteFunc(headers, func(other, _ string) bool { return strings.EqualFold(name, other) })
		headers[name] = text
	}
	reply, err := r.step.HTTP(abi.HTTP{Method: method, URL: address, Headers: headers, Body: body})
	if err == nil {
		r.step.Logf("%s answered %d", method, reply.Status)
	}
	return reply, err
}

func isGone(reply abi.Reply) bool { return reply.Status == 404 || reply.Status == 410 }

func (r *resource) read(address string) (state []byte, found bool, err error) {
	if address == "" {
		return nil, false, nil
	}
	reply, err := r.send("GET", address, nil, nil)
	if err != nil || isGone(reply) {
		return nil, false, err
	}
	if err := sdk.Succeeded(reply); err != nil {
		return nil, false, err
	}
	if !json.Valid(reply.Data) {
		return nil, false, errors.New("the resource is not JSON")
	}
	return reply.Data, true, nil
}

// put updates the resource at an address or, if there is none, creates it. It gives its address.
func (r *resource) put(address string) (string, error) {
	if address != "" {
		reply, err := r.send(r.UpdateMethod, address, r.Body, nil)
		if err != nil {
			return "", err
		} else if !isGone(reply) {
			return address, sdk.Succeeded(reply)
		}
	}
	if r.Name != "" {
		return r.createNamed()
	}
	// With the key, a server can tell a repeated attempt from a second resource.
	reply, err := r.send("POST", r.URL, r.Body, map[string]string{"Idempotency-Key": `"` + r.step.StepKey + `"`})
	if err == nil {
		err = sdk.Succeeded(reply)
	}
	if err == nil {
		address, err = r.addressIn(reply)
	}
	if err != nil {
		return "", err
	}
	return address, r.step.Own(owned, address)
}

// createNamed takes over nothing that is there. It records the address first, as the answer may be lost.
func (r *resource) createNamed() (string, error) {
	address, err := r.member(r.Name)
	if err != nil {
		return "", err
	}
	if _, found, err := r.read(address); err != nil {
		return "", err
	} else if found {
		return "", fmt.Errorf("there is a resource named %q already, which this node did not create", r.Name)
	}
	if err := r.step.Own(owned, address); err != nil {
		return "", err
	}
	reply, err := r.send("PUT", address, r.Body, map[string]string{"If-None-Match": "*"})
	if err != nil {
		return "", err
	}
	if reply.Status >= 300 && reply.Status < 500 { // it has certainly not been made
		err = r.step.Own(owned, "")
	}
	return address, errors.Join(sdk.Succeeded(reply), err)
}

// addressIn finds a new resource by the answer's Location, or else by the id in its body. After 202, Location
// is where progress is shown, and some APIs give the collection there, which must never be deleted.
func (r *resource) addressIn(reply abi.Reply) (string, error) {
	if collection, err := url.Parse(r.URL); err == nil && reply.Headers["Location"] != "" && reply.Status != 202 {
		location, err := collection.Parse(reply.Headers["Location"])
		if err == nil && location.Host == collection.Host && !encloses(location, collection) {
			location.Scheme = collection.Scheme // a server behind a proxy may not know of its TLS
			return location.String(), nil
		}
	}
	field := json.RawMessage(reply.Data)
	for name := range strings.SplitSeq(r.IDField, ".") {
		var object map[string]json.RawMessage
		_ = json.Unmarshal(field, &object) // anything else has no such field
		field = object[name]
	}
	id := sdk.Variables(map[string]json.RawMessage{"id": field})["id"]
	if id == "" {
		return "", fmt.Errorf("the resource was created, but the answer has neither its Location on the same host nor a field %q; delete it by hand", r.IDField)
	}
	return r.member(id)
}

// encloses reports whether an address is a collection's, or lies above that. A query of its own may name a member.
func encloses(address, collection *url.URL) bool {
	folder := func(u *url.URL) string { return strings.TrimSuffix(u.Path, "/") + "/" }
	return strings.HasPrefix(folder(collection), folder(address)) && (address.RawQuery == "" || address.RawQuery == collection.RawQuery)
}

func (r *resource) member(id string) (string, error) {
	collection, err := url.Parse(r.URL)
	if err != nil || id == "." || id == ".." {
		return "", fmt.Errorf("%q cannot name a resource of the collection", id)
	}
	return collection.JoinPath(url.PathEscape(id)).String(), nil
}

func idOf(address string) string {
	u, _ := url.Parse(address) // the host has called it
	id, _ := url.PathUnescape(path.Base(u.EscapedPath()))
	return id
}

func (r *resource) delete(address string) error {
	if address == "" {
		return nil
	}
	reply, err := r.send("DELETE", address, nil, nil)
	if err == nil && !isGone(reply) {
		err = sdk.Succeeded(reply)
	}
	if err != nil {
		return err
	}
	return r.step.Own(owned, "")
}
