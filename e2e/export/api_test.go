package export_test

import (
	"encoding/base64"
	"net/http"
	"strings"
	"testing"
	"time"

	"libretto/e2e/harness"
)

func TestTheAPIExportsProjectsAndDeployments(t *testing.T) {
	t.Parallel()
	user := harness.Serve(t).Administrator()
	type object = map[string]any
	type thing struct{ ID, Deployment, Status, FileName, Data string }
	project := harness.Ask[thing](user, "POST", "projects", object{"name": "site", "example": "static-site"})
	exported := func(path string, request object) string {
		data, err := base64.StdEncoding.DecodeString(harness.Ask[thing](user, "POST", path+"/export", request).Data)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	if flat := exported("projects/"+project.ID, object{"format": "tosca", "inputs": object{"port": 9443}}); !strings.Contains(flat, "port: 9443") {
		t.Errorf("the export lacks its input:\n%s", flat)
	}
	for status, request := range map[int]object{
		http.StatusBadRequest:          {"format": "helm"},
		http.StatusUnprocessableEntity: {"format": "dot", "inputTexts": object{"port": "1"}},
	} {
		if got, reply := user.Send("POST", "projects/"+project.ID+"/export", request); got != status {
			t.Errorf("%v gave %d, not %d: %s", request, got, status, reply)
		}
	}

	plan := harness.Ask[thing](user, "POST", "plans", object{"name": "site", "project": project.ID, "inputs": object{"title": "Running"}})
	deployment := "deployments/" + harness.Ask[thing](user, "POST", "plans/"+plan.ID+"/apply", object{}).ID
	for deadline := time.Now().Add(2 * time.Minute); harness.Ask[thing](user, "GET", deployment, nil).Status != "ready"; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the deployment has not become ready")
		}
	}
	part := exported(deployment, object{"format": "tosca", "only": []string{"home"}})
	if !strings.Contains(part, "title: Running") || !strings.Contains(part, "path: www/index.html") || strings.Contains(part, "WebServerConfig") {
		t.Errorf("this is not the page with its site, as they run:\n%s", part)
	}
}
