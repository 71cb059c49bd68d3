package studio_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"libretto/core/edit"
	"libretto/core/form"
	"libretto/core/source"
	"libretto/core/studio"
	"libretto/core/syntax"
)

// A step is an edit that was made, with the text that it led to.
type step struct {
	Changes []studio.Change `json:"changes"`
	Text    string          `json:"text"`
}

// A designer makes random edits to one file, and holds each to the promises.
type designer struct {
	*studio.Service
	t          failer
	pick       func(n int) int
	path, text string
	canvas     *studio.Canvas
	steps      []step
	made       int // edits that changed the text
	entangled  int // edits that were refused because of an anchor or an unusual layout
}

func (d *designer) write(text string) {
	d.text = text
	d.canvas = must[studio.Snapshot](d.t)(d.Update(studio.Update{Entry: d.path, Files: []studio.FileContent{{Path: d.path, Text: &text}}})).Canvas
}

func oneOf[T any](d *designer, all []T) T { return all[d.pick(len(all))] }

func (d *designer) sheet(address studio.Address) (rows []studio.Row, adders []studio.Adder) {
	for _, section := range must[studio.Sheet](d.t)(d.Inspect(studio.SheetRef{Address: address})).Sections {
		rows, adders = append(rows, section.Rows...), append(adders, section.Adders...)
	}
	return slices.DeleteFunc(rows, func(row studio.Row) bool { return row.Address[0] != d.path }), adders
}

func (d *designer) starts() []studio.Address {
	starts := []studio.Address{{d.path}}
	for _, card := range d.canvas.Cards {
		starts = append(starts, studio.Address{d.path, "service_template", "node_templates", card.Name})
	}
	return starts
}

// withTerms adds to some rows those of the terms of their written values.
func withTerms(rows []studio.Row) []studio.Row {
	for i := 0; i < len(rows); i++ {
		if setting := rows[i].Setting; setting != nil && setting.Value != nil {
			rows = append(rows, setting.Terms...)
		}
	}
	return rows
}

// lookAround opens every sheet that is written, and confirms every value as it is shown. That must change no byte.
func (d *designer) lookAround() (values int) {
	for queue := d.starts(); len(queue) > 0; queue = queue[1:] {
		rows, _ := d.sheet(queue[0])
		for _, row := range withTerms(rows) {
			if row.Opens && row.Written {
				queue = append(queue, row.Address)
			}
			if row.Setting == nil || row.Setting.Value == nil {
				continue
			}
			values++
			outcome, err := d.Edit(studio.Intent{Revise: &studio.Revision{Address: row.Setting.Address, Value: row.Setting.Value}})
			if err != nil || len(outcome.Changes) > 0 {
				d.t.Fatalf("confirming %v gave %+v and %v", row.Setting.Address, outcome.Changes, err)
			}
		}
	}
	return values
}

func (d *designer) draft(field studio.Field) studio.Draft {
	draft := studio.Draft{Key: field.Name}
	switch field.Control {
	case form.ControlList, form.ControlMap:
		for i := range 1 + d.pick(2) {
			item := d.draft(*field.Entry)
			item.Key = fmt.Sprint("key", i)
			draft.Items = append(draft.Items, item)
		}
	case form.ControlRecord, form.ControlClauses:
		for _, part := range field.Fields {
			draft.Items = append(draft.Items, d.draft(part))
		}
		if field.Control == form.ControlClauses {
			draft.Items = []studio.Draft{{Items: draft.Items}}
		}
	case form.ControlChoice:
		draft.Text = oneOf(d, append(field.Choices, "other"))
	case form.ControlBoolean:
		draft.Text = oneOf(d, []string{"true", "false"})
	case form.ControlScalar:
		draft.Text = "3 " + oneOf(d, field.Units)
	case form.ControlNumber, form.ControlYAML:
		draft.Text = fmt.Sprint(d.pick(100))
	default:
		draft.Text = fmt.Sprint(d.pick(100))
		if field.Name != "max" {
			draft.Text = oneOf(d, []string{"", "word", "$", "a: #", "é🙂", "it's \"", "[", "- "}) + draft.Text
		}
	}
	return draft
}

// intent walks to a random sheet and picks something to do there, or else a gesture on the canvas.
// For one that sets a word, it also gives the row that should then show it.
func (d *designer) intent() (studio.Intent, *studio.Row) {
	if cards := d.canvas.Cards; len(cards) > 0 && d.pick(5) == 0 {
		card := oneOf(d, cards)
		switch action := d.pick(3); {
		case action == 0:
			return studio.Intent{Remove: &studio.Remove{Nodes: []string{card.Name}}}, nil
		case action == 1 && len(card.Ports) > 0:
			return connect(card.Name, oneOf(d, card.Ports).Name, oneOf(d, cards).Name), nil
		}
		return studio.Intent{Add: &studio.AddNode{Type: "Compute"}}, nil
	}
	for address := oneOf(d, d.starts()); ; {
		rows, adders := d.sheet(address)
		if len(adders) > 0 && (len(rows) == 0 || d.pick(5) == 0) {
			adder := oneOf(d, adders)
			answers := d.draft(studio.Field{Control: form.ControlRecord, Fields: adder.Fields})
			return studio.Intent{Revise: &studio.Revision{Address: adder.Address, Adder: adder.Label, Value: &answers}}, nil
		}
		if written := slices.DeleteFunc(slices.Clone(rows), func(row studio.Row) bool { return !row.Written }); len(written) > 0 && d.pick(2) == 0 {
			rows = written
		}
		row := oneOf(d, rows)
		term := false
		for row.Setting != nil && row.Setting.Terms != nil && d.pick(3) > 0 {
			row, term = oneOf(d, row.Setting.Terms), true
		}
		switch action := d.pick(6); {
		case action > 3 && row.Raisable:
			return studio.Intent{Revise: &studio.Revision{Address: row.Address, Raise: true}}, nil
		case action == 0 && row.Written:
			return studio.Intent{Revise: &studio.Revision{Address: row.Address}}, nil
		case row.Setting == nil || row.Opens && action < 4:
			address = row.Address
			continue
		case action == 1 && row.Setting.Promotable:
			return studio.Intent{Revise: &studio.Revision{Address: row.Setting.Address, Promote: true}}, nil
		case action == 2 && row.Setting.Bindable:
			sources := must[studio.Sources](d.t)(d.Sources(studio.SourceQuery{Address: row.Setting.Address, Exchange: d.pick(2) == 0}))
			if found := oneOf(d, [][]studio.Source{sources.Found, sources.Functions}); len(found) > 0 {
				return studio.Intent{Revise: &studio.Revision{Address: row.Setting.Address, Value: new(oneOf(d, found).Value)}}, nil
			}
		}
		value := d.draft(row.Setting.Field)
		value.Key = ""
		intent := studio.Intent{Revise: &studio.Revision{Address: row.Setting.Address, Value: &value}}
		if term || value.Text == "" || row.Setting.Field.Control == form.ControlYAML {
			return intent, nil
		}
		row.Address = address // of its sheet
		return intent, &row
	}
}

// edit makes one edit. Only the entries whose data changes may lose text.
func (d *designer) edit() {
	intent, row := d.intent()
	outcome, err := d.Edit(intent)
	if errors.Is(err, edit.ErrEntangled) {
		d.entangled++
	}
	if err != nil || len(outcome.Changes) == 0 {
		return
	}
	d.made++
	before := d.text
	after := spliced(before, outcome.Changes)
	d.steps = append(d.steps, step{outcome.Changes, after})
	fail := func(what string) {
		d.t.Fatalf("%s: %s, after %s made %+v of:\n%s", d.path, what, must[[]byte](d.t)(json.Marshal(intent)), outcome.Changes, before)
	}
	if onlyCRLF(before) && !onlyCRLF(after) {
		fail("the line ends are mixed")
	}
	old, _ := syntax.Parse(source.NewFile("", []byte(before)))
	now, _ := syntax.Parse(source.NewFile("", []byte(after)))
	sites := differences(old.Span, old, now)
	if lost := lostOutside(sites, old.Span.File, outcome.Changes); lost != "" {
		fail("it lost " + lost)
	}
	if d.write(after); d.canvas == nil {
		fail("the text is broken")
	}
	if row == nil {
		return
	}
	if len(sites) != 1 && row.Setting.Value == nil {
		fail("it changed several places")
	}
	rows, _ := d.sheet(row.Address)
	if !slices.ContainsFunc(rows, func(r studio.Row) bool {
		return r.Setting != nil && slices.Equal(r.Setting.Address, row.Setting.Address) && r.Setting.Value != nil && r.Setting.Value.Text == intent.Revise.Value.Text
	}) {
		fail("the value does not read back")
	}
}

func onlyCRLF(text string) bool {
	return strings.Contains(text, "\n") && strings.Count(text, "\n") == strings.Count(text, "\r\n")
}

// spliced applies changes as the browser does.
func spliced(text string, changes []studio.Change) string {
	units := utf16.Encode([]rune(text))
	for _, change := range slices.Backward(changes) {
		units = slices.Replace(units, change.From, change.To, utf16.Encode([]rune(change.Text))...)
	}
	return string(utf16.Decode(units))
}

// differences gives the old span of each smallest entry whose data differs. That of a new entry is nowhere.
func differences(entry source.Span, old, now *syntax.Node) (sites []source.Span) {
	switch {
	case edit.Equal(old, now):
		return nil
	case old.Kind != now.Kind || old.Len() == 0 || now.Len() == 0 || old.Alias:
		return []source.Span{entry}
	case old.Kind == syntax.Map:
		for key, value := range old.Entries() {
			span := source.Span{File: key.Span.File, Start: key.Span.Start, End: value.Span.End}
			if counterpart := now.Get(key.Text); counterpart != nil {
				sites = append(sites, differences(span, value, counterpart)...)
			} else {
				sites = append(sites, span)
			}
		}
		for key := range now.Entries() {
			if old.Get(key.Text) == nil {
				sites = append(sites, source.Span{})
			}
		}
		return sites
	}
	a, b := old.Items, now.Items
	for len(a) > 0 && len(b) > 0 && edit.Equal(&a[0], &b[0]) {
		a, b = a[1:], b[1:]
	}
	for len(a) >= len(b) && len(b) > 0 && edit.Equal(&a[len(a)-1], &b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for i := range a {
		if len(a) == len(b) {
			sites = append(sites, differences(a[i].Span, &a[i], &b[i])...)
		} else {
			sites = append(sites, a[i].Span)
		}
	}
	if len(b) > len(a) {
		sites = append(sites, source.Span{})
	}
	return sites
}

// lostOutside gives what the changes delete beyond the lines of some entries and the comments indented below them,
// other than white space and the punctuation between entries.
func lostOutside(sites []source.Span, file *source.File, changes []studio.Change) string {
	own := make([]bool, file.UTF16(len(file.Text)))
	for _, site := range sites {
		if site.File == nil {
			continue
		}
		end := file.Line(site.End).End
		for line := range strings.Lines(file.Text[end:]) {
			if strings.TrimSpace(line) != "" && (line[0] != ' ' || !strings.HasPrefix(strings.TrimSpace(line), "#")) {
				break
			}
			end += len(line)
		}
		for i, last := file.UTF16(file.Line(site.Start).Start), file.UTF16(end); i < last; i++ {
			own[i] = true
		}
	}
	var lost []uint16
	units := utf16.Encode([]rune(file.Text))
	for _, change := range changes {
		for i := change.From; i < change.To; i++ {
			if !own[i] && !strings.ContainsRune(" \t\r\n,-", rune(units[i])) {
				lost = append(lost, units[i])
			}
		}
	}
	return string(utf16.Decode(lost))
}

func TestPromisesHoldOverRandomEdits(t *testing.T) {
	texts := []string{design, inheriting}
	for _, version := range []string{"tosca_2_0", "tosca_simple_yaml_1_3", "tosca_simple_yaml_1_2"} {
		texts = append(texts, string(must[[]byte](t)(os.ReadFile("testdata/built/"+version+".yaml"))))
	}
	made := 0
	rapid.Check(t, func(t *rapid.T) {
		d := &designer{Service: studio.New(), t: t, path: entry, pick: func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "pick") }}
		text := oneOf(d, texts)
		switch d.pick(4) {
		case 0:
			text = strings.ReplaceAll(text, "\n", " # note\r\n")
		case 1:
			root, _ := syntax.Parse(source.NewFile("", []byte(text)))
			text = edit.Inline(root) + "\n"
		case 2:
			text = strings.TrimSuffix(text, "\n")
		}
		d.write(text)
		for range 8 {
			d.edit()
		}
		if d.lookAround(); d.entangled > 0 {
			t.Fatalf("an edit was refused in a file without anchors:\n%s", d.text)
		}
		made += d.made
	})
	if made < 100 {
		t.Errorf("only %d edits were made", made)
	}
}
