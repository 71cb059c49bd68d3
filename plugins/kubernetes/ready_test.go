package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestWhatAnObjectWaitsFor(t *testing.T) {
	const seen = `"observedGeneration": 1, `
	for _, c := range []struct{ kind, spec, status, want string }{
		{"apps/v1 Deployment", `"replicas": 2`, seen + `"replicas": 3, "updatedReplicas": 2, "availableReplicas": 2`, "has replicas 3, not 2"},
		{"apps/v1 Deployment", `"replicas": 2, "paused": true`, seen + `"replicas": 2, "availableReplicas": 2`, ""},
		{"apps/v1 ReplicaSet", `"replicas": 2`, seen + `"replicas": 2, "availableReplicas": 1`, "has availableReplicas 1, not 2"},
		{"apps/v1 DaemonSet", `"updateStrategy": {"type": "OnDelete"}`, seen + `"desiredNumberScheduled": 2, "numberAvailable": 2`, ""},
		{"apps/v1 DaemonSet", ``, seen + `"desiredNumberScheduled": 2, "numberAvailable": 2`, "has updatedNumberScheduled 0, not 2"},
		{"apps/v1 StatefulSet", `"replicas": 3, "updateStrategy": {"rollingUpdate": {"partition": 1}}`,
			seen + `"readyReplicas": 3, "updatedReplicas": 1`, "has updatedReplicas 1, not 2"},
		{"batch/v1 Job", ``, ``, "is not complete"},
		{"batch/v1 Job", `"suspend": true`, ``, ""},
		{"example.com/v1 Job", ``, `"observedGeneration": "1"`, ""},
		{"example.com/v1 Kite", ``, `"conditions": [{"type": "Stalled", "status": "True", "message": "no wind"}]`, "it has stalled: no wind"},
		{"apiextensions.k8s.io/v1 CustomResourceDefinition", ``, ``, "is not Established"},
	} {
		version, kind, _ := strings.Cut(c.kind, " ")
		o := object{"apiVersion": version, "kind": kind}
		if err := json.Unmarshal([]byte(`{"metadata": {"generation": 1}, "spec": {`+c.spec+`}, "status": {`+c.status+`}}`), &o); err != nil {
			t.Fatal(err)
		}
		got, err := o.waitsFor()
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%v: got %q", c, got)
		}
	}
}
