package studio

// Copy implements API.
func (s *Service) Copy(refs NodeRefs) (Clipping, error) {
	a, err := s.current()
	if err != nil {
		return Clipping{}, err
	}
	return Clipping{a.editor().Copy(refs.Nodes)}, nil
}

// Paste implements API.
func (s *Service) Paste(clipping Clipping) (Pasted, error) {
	a, err := s.current()
	if err != nil {
		return Pasted{}, err
	}
	names, edits, err := a.editor().Paste(clipping.Text)
	return Pasted{Changes: changesOf(edits), Nodes: names}, err
}
