//go:build infrastructure

package handlers_test

import (
	"fmt"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

const shop = `apiVersion: v1
kind: Namespace
metadata: { name: shop, uid: 5d0c1a52-0000-4000-8000-000000000000, resourceVersion: "7" }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: kites.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Kite, plural: kites }
  versions: [ { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } } ]
---
{ apiVersion: example.com/v1, kind: Kite, metadata: { name: ours } }
---
{ apiVersion: v1, kind: PersistentVolume, metadata: { name: disk }, spec: { accessModes: [ ReadWriteOnce ], capacity: { storage: 1Mi }, hostPath: { path: /nowhere } } }
---
{ apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: disk }, spec: { accessModes: [ ReadWriteOnce ], resources: { requests: { storage: 1Mi } } } }
---
{ apiVersion: v1, kind: Service, metadata: { name: web }, spec: { selector: { app: web }, ports: [ port: 80 ] } }
`

// With Kubernetes' own controllers, which empty a namespace, collect garbage and hold finalizers.
func TestKubernetesDeletesNothingOfOthers(t *testing.T) {
	c := newCluster(newProject(t))
	port := harness.FreePorts()
	c.daemon(port, "kube-controller-manager", "--kubeconfig", c.aside+"/kubeconfig", "--leader-elect=false", "--bind-address=127.0.0.1", fmt.Sprint("--secure-port=", port),
		"--kube-api-qps=500", "--flex-volume-plugin-dir", c.aside, "--controllers=namespace,garbagecollector,serviceaccount,root-ca-cert-publisher,endpoint,persistentvolume-binder,pv-protection,pvc-protection")
	c.write("shop.yaml", shop)
	c.design(header+`service_template:
  node_templates:
    shop: { type: KubernetesObjects, properties: { server: SERVER, namespace: shop }, artifacts: { manifest: { type: KubernetesManifest, file: shop.yaml } } }
`, "SERVER", c.url)
	const (
		namespace = "/api/v1/namespaces/shop"
		kites     = "/apis/example.com/v1/namespaces/default/kites"
	)
	// deploy adds more than a page of objects that belong to the Service, and so go with it.
	deploy := func() {
		c.run(0, "apply s . --yes --environment e")
		for _, made := range []string{"/serviceaccounts/default", "/configmaps/kube-root-ca.crt", "/endpoints/web"} {
			c.await(made, func() bool { return c.send("GET", namespace+made, "").Kind != "Status" })
		}
		owner := c.send("GET", namespace+"/services/web", "").Metadata.UID
		for i := range 110 {
			c.send("POST", namespace+"/secrets", fmt.Sprintf(
				`{"metadata": {"name": "a%d", "ownerReferences": [{"apiVersion": "v1", "kind": "Service", "name": "web", "uid": %q}]}}`, i, owner))
		}
	}
	deploy()
	c.run(0, "destroy s --yes", "Deleted Namespace shop", "Deleted CustomResourceDefinition")
	c.same("the namespace", c.send("GET", namespace, "").Kind, "Status")

	deploy()
	c.same("their Secret", c.send("POST", namespace+"/secrets", `{"metadata": {"name": "theirs"}}`).Kind, "Secret")
	c.same("their Kite", c.send("POST", kites, `{"apiVersion": "example.com/v1", "kind": "Kite", "metadata": {"name": "theirs"}}`).Kind, "Kite")
	c.run(0, "destroy s --yes", "Left Namespace shop", "also delete Secret theirs", "also delete Kite theirs")
	c.same("our Kite", c.send("GET", "/apis/example.com/v1/namespaces/shop/kites/ours", "").Kind, "Status")

	c.run(0, "apply s . --yes --environment e") // what was left can be used again, but is not taken over
	c.same("that it deletes the namespace", strings.Contains(c.run(0, "destroy s --yes"), "Namespace shop"), false)
	for _, path := range []string{namespace, namespace + "/secrets/theirs", kites + "/theirs"} {
		o := c.send("GET", path, "")
		c.same("that "+path+" is left", o.Kind != "Status" && o.Metadata.DeletionTimestamp == "", true)
	}
}
