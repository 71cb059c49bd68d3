package diag

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"libretto/core/source"
)

func TestNearest(t *testing.T) {
	names := strings.Fields("Host server tosca.nodes.Compute k8s:Pod id")
	for name, want := range map[string]string{
		"Hots": "Host", "host": "Host", "sever": "server", "Compute": "tosca.nodes.Compute", "Pod": "k8s:Pod", "client": "", "x": "", "Host": "",
	} {
		if got := Nearest(name, slices.Values(names)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func sample() List {
	file := source.NewFile("my service.yaml", []byte("a: 1\r\n😀: \x1bbad\r\n"))
	var c Collector
	c.Add(UnknownName, source.Span{File: file, Start: 13, End: 16}, "no such thing").
		Suggest("bad", slices.Values([]string{"bed"})).See(source.Span{File: file, End: 1}, "see")
	return c.List()
}

func TestText(t *testing.T) {
	var out strings.Builder
	_ = sample().WriteText(&out)
	want := `my service.yaml:2:5: error: no such thing; did you mean "bed"? [unknown-name]
     2 | 😀: ` + "\ufffd" + `bad
       |     ^^^
  my service.yaml:1:1: see
     1 | a: 1
       | ^
  fix: Change to bed

`
	if out.String() != want {
		t.Errorf("got:\n%s", out.String())
	}
}

func TestSARIF(t *testing.T) {
	var indented, out bytes.Buffer
	_ = sample().WriteSARIF(&indented)
	if err := json.Compact(&out, indented.Bytes()); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`"version":"2.1.0"`, `"ruleId":"unknown-name"`, `"level":"error"`, `"uri":"my%20service.yaml"`,
		`"region":{"endColumn":8,"endLine":2,"startColumn":5,"startLine":2}`, `"insertedContent":{"text":"bed"}`,
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in %s", want, out.String())
		}
	}
}

func TestACodeIsReportedABoundedNumberOfTimes(t *testing.T) {
	var c Collector
	for i := range 2 * MaxPerCode {
		c.Add(UnknownName, source.Span{}, "%04d", i)
	}
	if list := c.List(); len(list) != MaxPerCode || !strings.Contains(list[MaxPerCode-1].Message, "left out") {
		t.Errorf("got %d", len(list))
	}
}

func TestARecurringWarningIsPrintedOnce(t *testing.T) {
	file := source.NewFile("a.yaml", []byte("a\nb\nc\n"))
	var c Collector
	for at := 0; at < 6; at += 2 {
		c.Add(LooseValue, source.Span{File: file, Start: at, End: at + 1}, "loose")
		c.Add(UnknownName, source.Span{File: file, Start: at, End: at + 1}, "wrong")
	}
	var text strings.Builder
	_ = c.List().WriteText(&text)
	if got := text.String(); strings.Count(got, "warning:") != 1 || strings.Count(got, "error:") != 3 || !strings.Contains(got, "again on line 2, 3\n") {
		t.Error(got)
	}
}

func TestFixesPastTheLimitAreKept(t *testing.T) {
	file := source.NewFile("f", bytes.Repeat([]byte("x"), 2*MaxPerCode))
	var c Collector
	for i := range file.Text {
		c.Add(UnknownName, source.Span{File: file, Start: i, End: i + 1}, "no such thing").OfferText("y")
	}
	if shown, fixable := len(c.List()), len(slices.Collect(c.List().Fixable())); shown != MaxPerCode || fixable != 2*MaxPerCode {
		t.Errorf("%d are shown, and %d can be fixed", shown, fixable)
	}
}
