package studio

import "slices"

// An edit changes little of a large design, and JSON is slow in WebAssembly. So both the text that goes in and the
// picture that comes out leave out what is as it was.

// around puts a text between what is kept of an earlier one. The result is never nil, which would mean unloaded.
func (k Kept) around(text string, earlier []byte) []byte {
	whole := append(make([]byte, 0, k.Head+len(text)+k.Tail), earlier[:k.Head]...)
	return append(append(whole, text...), earlier[len(earlier)-k.Tail:]...)
}

func (s *Snapshot) abridge(before Canvas) {
	s.Canvas.Cards, s.KeptCards = changed(before.Cards, s.Canvas.Cards, sameCard)
	s.Canvas.Links, s.KeptLinks = changed(before.Links, s.Canvas.Links, func(a, b *Link) bool { return *a == *b })
}

// changed gives the items from the first to the last that differ from those of an earlier list.
func changed[T any](before, after []T, same func(a, b *T) bool) ([]T, Kept) {
	var k Kept
	shorter := min(len(before), len(after))
	for k.Head < shorter && same(&before[k.Head], &after[k.Head]) {
		k.Head++
	}
	for k.Head+k.Tail < shorter && same(&before[len(before)-1-k.Tail], &after[len(after)-1-k.Tail]) {
		k.Tail++
	}
	return after[k.Head : len(after)-k.Tail], k
}

// sameCard is reflect.DeepEqual, without the cost of reflection. A test holds it to every field.
func sameCard(a, b *Card) bool {
	return a.Name == b.Name && a.Type == b.Type && a.Category == b.Category && a.Icon == b.Icon && a.Label == b.Label &&
		a.Template == b.Template && a.Host == b.Host && a.Count == b.Count && a.Opens == b.Opens &&
		slices.Equal(a.Directives, b.Directives) && slices.Equal(a.Ports, b.Ports)
}
