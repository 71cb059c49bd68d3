//go:build infrastructure

package handlers_test

import "testing"

const manifested = header + `service_template:
  node_templates:
    all: { type: KubernetesObjects, properties: { server: SERVER }, artifacts: { manifest: { type: KubernetesManifest, file: all.yaml } } }
`

func TestKubernetesManifestsAsKubectlTakesThem(t *testing.T) {
	c := newCluster(newProject(t))
	c.design(manifested, "SERVER", c.url)
	const secret = "/api/v1/namespaces/default/secrets/paint"
	c.write("all.yaml", "{ apiVersion: v1, kind: Secret, metadata: { name: paint }, immutable: no, stringData: { colour: red, shade: 'no' } }")
	c.run(0, "apply s . --yes --environment e")
	c.same("the colour", c.send("GET", secret, "").Data.Colour, "cmVk")
	c.run(0, "drift s")
	c.write("all.yaml", "{ apiVersion: v1, kind: Secret, metadata: { name: paint }, stringData: { shade: 'no' } }")
	c.run(0, "apply s . --yes")
	c.same("the colour that was taken out", c.send("GET", secret, "").Data.Colour, "")
}

func TestKubernetesObjectsOfAWithdrawnVersionAreDeleted(t *testing.T) {
	c := newCluster(newProject(t))
	const (
		definitions = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
		schema      = `"served": true, "schema": {"openAPIV3Schema": {"type": "object"}}`
	)
	kind := func(version string) string {
		return c.send("GET", "/apis/example.com/"+version+"/namespaces/default/kites/ours", "").Kind
	}
	c.send("POST", definitions, `{"metadata": {"name": "kites.example.com"}, "spec": {"group": "example.com", "scope": "Namespaced",
		"names": {"kind": "Kite", "plural": "kites"}, "versions": [{"name": "v1beta1", `+schema+`}, {"name": "v1", "storage": true, `+schema+`}]}}`)
	c.await("the kind", func() bool { return c.send("GET", "/apis/example.com/v1beta1", "").Kind == "APIResourceList" })
	c.design(manifested, "SERVER", c.url)
	c.write("all.yaml", "{ apiVersion: example.com/v1beta1, kind: Kite, metadata: { name: ours } }")
	c.run(0, "apply s . --yes --environment e")
	c.send("PATCH", definitions+"/kites.example.com", `{"spec": {"versions": [{"name": "v1", "storage": true, `+schema+`}]}}`)
	c.await("the end of the version", func() bool { return kind("v1beta1") != "Kite" && kind("v1") == "Kite" })
	c.run(0, "destroy s --yes")
	c.same("what is left", kind("v1"), "Status")
}
