//go:build infrastructure

package handlers_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// A cluster is an API server with its etcd. It has no controllers until a test starts them, or plays their part.
type cluster struct {
	*project
	url    string
	client *http.Client
}

func newCluster(p *project) cluster {
	port := harness.FreePorts()
	etcd, peer := fmt.Sprint("http://127.0.0.1:", port+1), fmt.Sprint("http://127.0.0.1:", port+2)
	p.daemon(port+1, "etcd", "--data-dir", p.aside+"/etcd", "--unsafe-no-fsync", "--listen-client-urls", etcd, "--advertise-client-urls", etcd,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer)
	p.tool(p.aside, nil, "ssh-keygen", "-q", "-t", "ecdsa", "-m", "PEM", "-N", "", "-f", "accounts")
	p.tool(p.aside, nil, "openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/O=system:masters/CN=operator", "-keyout", "user.key", "-out", "user.crt")
	p.daemon(port, "kube-apiserver", "--client-ca-file", p.aside+"/user.crt", "--etcd-servers", etcd, "--cert-dir", p.aside, "--bind-address=127.0.0.1", fmt.Sprint("--secure-port=", port),
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24", "--authorization-mode=RBAC",
		"--token-auth-file", p.set("tokens", `sesame,admin,admin,"system:masters"`), "--service-account-issuer=test",
		"--service-account-key-file", p.aside+"/accounts", "--service-account-signing-key-file", p.aside+"/accounts")
	roots := x509.NewCertPool()
	p.await("its certificate", func() bool { return roots.AppendCertsFromPEM([]byte(p.read("apiserver.crt"))) })
	c := cluster{p, fmt.Sprint("https://127.0.0.1:", port), &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}}
	p.await("the default namespace", func() bool { return c.send("GET", "/api/v1/namespaces/default", "").Kind == "Namespace" })
	p.set("kubeconfig", fmt.Sprintf(`current-context: certificate
clusters: [ { name: c, cluster: { server: %q, certificate-authority: apiserver.crt } } ]
contexts:
- { name: certificate, context: { cluster: c, user: operator } }
- { name: token, context: { cluster: c, user: admin } }
- { name: cloud, context: { cluster: c, user: cloud } }
users:
- { name: operator, user: { client-certificate: user.crt, client-key-data: %s } }
- { name: admin, user: { token: sesame } }
- { name: cloud, user: { exec: { command: sign-in } } }
`, c.url, base64.StdEncoding.EncodeToString([]byte(p.read("user.key")))))
	p.run(1, "environment set e --kubeconfig "+p.aside+"/kubeconfig,context=cloud", "runs no exec plugin")
	p.run(0, "environment set e --kubeconfig "+p.aside+"/kubeconfig")
	return c
}

type object struct {
	Kind     string
	Metadata struct {
		Generation             int
		UID, DeletionTimestamp string
	}
	Data struct{ Colour string }
	Spec struct{ Replicas int }
}

func (c cluster) send(method, path, body string) (o object) {
	request, err := http.NewRequest(method, c.url+path, strings.NewReader(body))
	c.must(err)
	request.Header.Set("Authorization", "Bearer sesame")
	if request.Header.Set("Content-Type", "application/json"); method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := c.client.Do(request)
	c.must(err)
	defer response.Body.Close()
	_ = json.NewDecoder(response.Body).Decode(&o) // anything else has no kind
	return o
}

const (
	configMaps = "/api/v1/namespaces/default/configmaps/"
	deployment = "/apis/apps/v1/namespaces/default/deployments/web"
)

// rollOut runs a command, and reports the Deployment as available once that has said that it waits.
func (c cluster) rollOut(args string) {
	log, err := os.Create(c.aside + "/rollout")
	c.must(err)
	defer log.Close()
	cmd, ended := c.command(args), make(chan error, 1)
	cmd.Stdout, cmd.Stderr = log, log
	go func() { ended <- cmd.Run() }()
	c.await("the wait", func() bool {
		return strings.Contains(c.read("rollout"), "has not been seen by its controller") || len(ended) > 0
	})
	if len(ended) > 0 {
		c.Fatalf("it did not wait:\n%s", c.read("rollout"))
	}
	live := c.send("GET", deployment, "")
	c.send("PATCH", deployment+"/status", fmt.Sprintf(
		`{"status": {"observedGeneration": %d, "replicas": %d, "updatedReplicas": %[2]d, "readyReplicas": %[2]d, "availableReplicas": %[2]d}}`,
		live.Metadata.Generation, live.Spec.Replicas))
	if err := <-ended; err != nil {
		c.Fatalf("%v\n%s", err, c.read("rollout"))
	}
}

func TestTheLifeOfKubernetesObjects(t *testing.T) {
	c := newCluster(newProject(t))
	c.write("web.yaml", `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 1
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [ { name: web, image: web, resources: { limits: { cpu: 0.5 } } } ] }
---
kind: List
items: [ { apiVersion: v1, kind: ConfigMap, metadata: { name: listed }, data: { 9000: web, colour: 1900-01-14 } } ]
`)
	c.design(header+`service_template:
  inputs: { name: { type: string, default: first }, colour: { type: string, default: red } }
  node_templates:
    web:
      type: KubernetesObjects
      properties:
        server: SERVER
        objects: [ { apiVersion: v1, kind: ConfigMap, metadata: { name: { $get_input: name } }, data: { colour: { $get_input: colour } } } ]
      artifacts: { manifest: { type: KubernetesManifest, file: web.yaml } }
`, "SERVER", c.url)
	c.rollOut("apply s . --yes --environment e")
	c.same("the colour", c.send("GET", configMaps+"first", "").Data.Colour, "red")
	c.same("the date", c.send("GET", configMaps+"listed", "").Data.Colour, "1900-01-14")

	c.send("PATCH", deployment+"/scale?fieldManager=kube-controller-manager", `{"spec": {"replicas": 4}}`)
	c.run(0, "drift s")
	c.send("PATCH", configMaps+"first?fieldManager=kubectl-edit", `{"data": {"colour": "green"}}`)
	c.run(1, "drift s", "data.colour of ConfigMap first")
	c.rollOut("apply s --yes --input colour=blue")
	c.same("the colour", c.send("GET", configMaps+"first", "").Data.Colour, "blue")
	c.same("the replicas", c.send("GET", deployment, "").Spec.Replicas, 4)

	c.run(0, "status s --json", configMaps+"first")
	c.run(0, "environment set e --kubeconfig "+c.aside+"/kubeconfig,context=token")
	c.send("POST", strings.TrimSuffix(configMaps, "/"), `{"metadata": {"name": "theirs"}, "data": {"colour": "grey"}}`)
	c.run(1, "apply s --yes --input name=theirs", "did not create")
	c.run(0, "apply s --yes --input name=second", "Deleted ConfigMap first")
	c.run(0, "destroy s --yes")
	for path, want := range map[string]string{deployment: "Status", configMaps + "first": "Status", configMaps + "second": "Status", configMaps + "theirs": "ConfigMap"} {
		c.same(path, c.send("GET", path, "").Kind, want)
	}
}
