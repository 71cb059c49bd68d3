package sdk

import "libretto/plugins/abi"

// Keep stores a text for the node's later steps to find in Kept, or forgets it if the value is empty.
// Record a thing before making it where possible, so that a step which is cut off loses nothing.
func (s *Step) Keep(name, value string) error {
	if s.Kept[name] == value {
		return nil
	}
	if _, err := s.Call(abi.Message{Keep: &abi.Keep{Name: name, Value: value}}); err != nil {
		return err
	}
	if s.Kept[name] = value; value == "" {
		delete(s.Kept, name)
	}
	return nil
}

// Own is Keep for an id that is no secret, which the node's status then shows.
func (s *Step) Own(name, id string) error {
	if err := s.Keep(name, id); err != nil {
		return err
	}
	return s.Track(abi.Track{Name: name, ID: id})
}

// Track only shows a thing in the node's status.
func (s *Step) Track(thing abi.Track) error {
	_, err := s.Call(abi.Message{Track: &thing})
	return err
}
