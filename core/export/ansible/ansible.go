// Package ansible writes playbooks that run a design's operations without Libretto.
package ansible

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"libretto/core/export"
	"libretto/core/export/operations"
	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/core/value"
)

//go:embed tosca.py
var action []byte

// Format is a folder with deploy.yml and teardown.yml.
var Format = &export.Format{
	Name: "ansible", Title: "Ansible", Summary: "Playbooks that deploy and tear down",
	Folder: true, Variables: true, Relocate: export.Inside, Mappings: operations.Mappings, Write: write,
	Functions: map[string]export.Function{"jinja": func(_ *export.Job, _ *graph.Entity, args []value.Value) value.Value {
		return jinja(value.List(args...).At(0).Str())
	}},
}

// A raw is an expression that a mapping gives in Jinja.
type raw string

func jinja(expression string) value.Value {
	return value.Unknown(nil).As(&value.Term{Source: raw(expression)})
}

type writer struct {
	*export.Job
	service *operations.Service
	inputs  *export.Names
	// first and last are the steps of the deployment with which each node or relationship begins, and starts.
	first, last map[plan.Address]*operations.Step
}

func write(j *export.Job) {
	w := &writer{Job: j, service: operations.Of(j), inputs: export.NewNames(nil), first: map[plan.Address]*operations.Step{}, last: map[plan.Address]*operations.Step{}}
	for _, step := range w.service.Deploy {
		if !step.Request.IsAbsent() && step.Operation != plan.Ready {
			w.first[step.Address], w.last[step.Address] = cmp.Or(w.first[step.Address], step), step
		}
	}
	workflows, files := map[string][]*operations.Step{}, export.NewNames(nil)
	for _, flow := range j.Workflows() {
		if !plan.LeadsLifecycle(flow.Name.Text) {
			workflows[flow.Name.Text] = w.service.Workflow(flow.Name.Text)
		}
	}
	w.service.RefuseOmissions()
	for _, v := range j.Variables() {
		w.inputs.Of(v.Name)
	}
	w.play("deploy.yml", "Deploy", "deploy", slices.Concat(w.checks(), w.tasks(w.service.Deploy, false), w.outputs()))
	w.play("teardown.yml", "Tear down", "teardown", append(w.tasks(w.service.Teardown, false),
		w.task(export.Place{}, "Forget the deployment", export.Map("tosca", export.Map("close", value.Bool(true))))))
	for _, flow := range j.Workflows() {
		if steps, found := workflows[flow.Name.Text]; found {
			w.play("workflow_"+files.Of(flow.Name.Text)+".yml", "Run workflow "+flow.Name.Text+" of", "workflow", w.tasks(steps, true))
		}
	}
	j.Add("action_plugins/tosca.py", action)
	operations.AddRunner(j)
}

func (w *writer) play(file, title, purpose string, tasks []*yaml.Node) {
	var declared []value.Entry
	var secret value.Value
	if slices.ContainsFunc(w.service.Deploy, func(step *operations.Step) bool { return step.Secret }) {
		secret = value.Bool(true) // the state has the outputs of earlier steps
	}
	for _, v := range w.Variables() {
		kind := map[value.Kind]string{value.BoolKind: "a boolean", value.IntKind: "an integer", value.FloatKind: "a number", value.ListKind: "a list", value.MapKind: "a map"}[v.Kind()]
		if export.IsText(v.Kind()) {
			kind = "text"
		}
		declaration := export.Map("description", export.Some(value.String(v.Description)), "kind", export.Some(value.String(kind)), "default", v.Default)
		declared = append(declared, value.Entry{Key: w.inputs.Of(v.Name), Value: declaration})
		if v.Secret {
			secret = value.Bool(true)
		}
	}
	open := w.task(export.Place{}, "Read the inputs, which are the variables input_NAME, and the state", export.Map("tosca", export.Map("open", purpose, "inputs", value.Map(declared...)), "no_log", secret))
	play := export.Speller{Text: text}.Node(export.Map("name", title+" "+w.ServiceName(), "hosts", "localhost", "gather_facts", value.Bool(false)))
	variables := export.Speller{}.Node(export.Map("state_directory", "{{ playbook_dir }}/state"))
	play.Content = append(play.Content, export.Text("vars"), variables, export.Text("tasks"), &yaml.Node{Kind: yaml.SequenceNode, Content: append([]*yaml.Node{open}, tasks...)})
	w.AddYAML(file, &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{play}})
}

func (w *writer) checks() (tasks []*yaml.Node) {
	for _, v := range w.Variables() {
		if conditions := w.Conditions(v); len(conditions) > 0 {
			t := w.templater(v.Place())
			that := export.Each(value.List(conditions...), func(_ string, condition value.Value) value.Value { return value.String(t.expression(condition)) })
			tasks = append(tasks, t.task("Check input "+v.Name, export.Map("ansible.builtin.assert", export.Map("that", that, "fail_msg", v.Demands(), "quiet", value.Bool(true)))))
		}
	}
	return tasks
}

func (w *writer) tasks(steps []*operations.Step, again bool) (tasks []*yaml.Node) {
	for _, step := range steps {
		if !step.Request.IsAbsent() {
			tasks = append(tasks, w.operation(step, again))
		}
		if step.Operation == plan.Create {
			w.Allow(step.Place, step.Mapping, "create", "configure", "start", "stop", "delete")
		}
		mapped := step.Mapping.Get(string(step.Operation))
		if !mapped.IsAbsent() && (mapped.Kind() != value.ListKind || slices.ContainsFunc(mapped.Items(), func(v value.Value) bool { return v.Kind() != value.MapKind })) {
			w.Fail(step.Place, "in its mapping, %s must be a list of tasks", step.Operation)
			continue
		}
		for _, task := range mapped.Items() {
			if task.HasSecret() {
				task = task.With("no_log", value.Bool(true))
			}
			tasks = append(tasks, w.task(step.Place, step.Title(), task))
		}
	}
	return tasks
}

func (w *writer) operation(step *operations.Step, again bool) *yaml.Node {
	request := step.Request.With("step", value.String(step.Key))
	if request.Get("handler").Str() == operations.Tofu {
		w.Fail(step.Place, "it is an OpenTofu module; export to terraform, or give it a mapping")
	}
	if again {
		request = request.With("again", value.Bool(true))
	}
	task := export.Map("tosca", asJSON(request), "delegate_to", step.Request.Get("host"))
	if needs := w.first[step.Address]; step.Operation.Removes() && !again {
		if step.Operation == plan.Stop {
			needs = w.last[step.Address]
		}
		condition := "ansible_facts.begun | length > 0"
		if needs != nil {
			condition = fmt.Sprintf("'%s' in ansible_facts.begun", needs.Key)
		}
		task = task.With("when", value.String(condition))
	}
	if step.Secret {
		task = task.With("no_log", value.Bool(true))
	}
	return w.task(step.Place, step.Title(), task)
}

// outputs shows the service's outputs but for the secret ones, and writes all to a file.
func (w *writer) outputs() []*yaml.Node {
	var all, shown []value.Entry
	t := w.templater(export.Place{})
	for _, output := range w.service.Outputs {
		t.at = output.Place
		computed := value.Entry{Key: output.Name, Value: jinja(t.whole(output.Value))}
		if all = append(all, computed); !output.Value.HasSecret() {
			shown = append(shown, computed)
		}
	}
	if len(all) == 0 {
		return nil
	}
	content := jinja(t.expression(value.Map(all...)) + " | to_json(indent=2)")
	file := export.Map("content", content, "dest", jinja("state_directory ~ '/private/outputs.json'"), "mode", "0600")
	return []*yaml.Node{
		t.task("Keep the outputs", export.Map("ansible.builtin.copy", file, "no_log", value.Bool(true))),
		t.task("Show the outputs", export.Map("ansible.builtin.debug", export.Map("msg", value.Map(shown...)))),
	}
}

func (w *writer) task(at export.Place, name string, task value.Value) *yaml.Node {
	return w.templater(at).task(name, task)
}
