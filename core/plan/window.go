package plan

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"libretto/core/graph"
	"libretto/core/model"
	"libretto/core/value"
)

// maxSamples bounds the notifications that a node remembers for one trigger.
const maxSamples = 100

// A Sample is a notification that a 1.x trigger judges together with later ones.
type Sample struct {
	At time.Time `json:"at"`
	// Held says whether the condition did, and Numbers are the attributes that it set, by their keys.
	Held    bool               `json:"held,omitempty"`
	Numbers map[string]float64 `json:"numbers,omitempty"`
}

// A window says over which notifications a 1.x trigger judges its condition, and how.
type window struct {
	period      time.Duration
	evaluations int
	method      func([]float64) float64
}

func sum(numbers []float64) (total float64) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func average(numbers []float64) float64 { return sum(numbers) / float64(len(numbers)) }

var methods = map[string]func([]float64) float64{
	"average": average, "avg": average, "mean": average, "sum": sum,
	"min": slices.Min[[]float64], "minimum": slices.Min[[]float64], "max": slices.Max[[]float64], "maximum": slices.Max[[]float64],
}

func windowOf(t *model.Trigger) (w window, err error) {
	setting := func(key string) (text string, found bool) {
		written := t.Syntax.Get(key) // before 1.3 it may stand beside the condition
		if condition := t.Syntax.Get("condition"); condition.Get("constraint") != nil && condition.Get(key) != nil {
			written = condition.Get(key)
		}
		if written == nil {
			return "", false
		}
		return strings.ToLower(written.Text), true
	}
	w.evaluations = 1
	if text, found := setting("evaluations"); found {
		if w.evaluations, err = strconv.Atoi(text); err != nil || w.evaluations < 1 || w.evaluations > maxSamples {
			return w, fmt.Errorf("the evaluations of trigger %q must be from 1 to %d, not %q", t.Name.Text, maxSamples, text)
		}
	}
	if text, found := setting("method"); found {
		if w.method = methods[text]; w.method == nil {
			return w, fmt.Errorf("the method of trigger %q must be average, sum, min or max, not %q", t.Name.Text, text)
		}
	}
	if text, found := setting("period"); found {
		if w.period = periodOf(text); w.period <= 0 {
			return w, fmt.Errorf("the period of trigger %q must be a time such as 60 s, not %q", t.Name.Text, text)
		}
	}
	return w, nil
}

// periodOf reads a time, with the units of TOSCA and those of its examples, or gives 0.
func periodOf(text string) time.Duration {
	number := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz")
	amount, _ := strconv.ParseFloat(strings.TrimSpace(number), 64)
	unit := map[string]time.Duration{
		"ms": time.Millisecond, "": time.Second, "s": time.Second, "sec": time.Second, "m": time.Minute, "min": time.Minute, "h": time.Hour, "d": 24 * time.Hour,
	}[text[len(number):]]
	const longest = 1 << 62
	return time.Duration(min(amount*float64(unit), longest))
}

// add gives the samples that count once another has come.
func (w window) add(samples []Sample, latest Sample) []Sample {
	samples = slices.DeleteFunc(append(slices.Clone(samples), latest), func(s Sample) bool { return w.period > 0 && latest.At.Sub(s.At) > w.period })
	kept := w.evaluations
	if w.period > 0 && w.method != nil {
		kept = maxSamples
	}
	return samples[max(len(samples)-kept, 0):]
}

// judge says whether a trigger's condition holds after an event, and which samples the node is to keep for it.
func (e *event) judge(d *Design, state State, frame *graph.Frame, path string, t *model.Trigger) (bool, []Sample, error) {
	self := d.watched(t, e.target.node)
	holds, problems := frame.Holds(self, t.Condition)
	w, _ := windowOf(t) // CheckPolicies has refused a faulty one
	if len(problems) > 0 || w.evaluations == 1 && w.method == nil {
		return holds, nil, errorOf(problems)
	}
	latest := Sample{At: e.At, Held: holds, Numbers: map[string]float64{}}
	for _, delivery := range e.deliveries {
		if delivery.Value.IsNumber() && !hasNonFinite(delivery.Value.Value) { // or else it could not be stored
			latest.Numbers[delivery.Key] = delivery.Value.Float()
		}
	}
	samples := w.add(state[e.target.Address].Samples[path], latest)
	if enough := len(samples) >= w.evaluations; !enough || w.method == nil {
		return enough && !slices.ContainsFunc(samples, func(s Sample) bool { return !s.Held }), samples, nil
	}

	statistics := slices.Clone(e.deliveries)
	for i, delivery := range statistics {
		var numbers []float64
		for _, s := range samples {
			if n, found := s.Numbers[delivery.Key]; found {
				numbers = append(numbers, n)
			}
		}
		if delivery.Value.Kind() == value.IntKind {
			statistics[i].Value = Kept{value.Int(int64(math.Round(w.method(numbers))))}
		} else if len(numbers) > 0 {
			statistics[i].Value = Kept{value.Float(w.method(numbers))}
		}
	}
	d.suppose(state, statistics)
	defer d.suppose(state, e.deliveries)
	holds, problems = frame.Holds(self, t.Condition)
	return holds, samples, errorOf(problems)
}

func (r *Record) remember(samples map[string][]Sample) {
	if r.Samples == nil {
		r.Samples = map[string][]Sample{}
	}
	maps.Copy(r.Samples, samples)
}
