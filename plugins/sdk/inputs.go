package sdk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"libretto/plugins/abi"
)

// Input decodes an input. If it has no value, into stays as it is.
func (s *Step) Input(name string, into any) error {
	if raw, given := s.Inputs[name]; given {
		return inputError(name, json.Unmarshal(raw, into))
	}
	return nil
}

// inputError leaves out the value, which may be secret.
func inputError(name string, err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	found, _, _ := strings.Cut(mismatch.Value, " ")
	return fmt.Errorf("input %q has a JSON %s where this handler takes the type %s", strings.Trim(name+"."+mismatch.Field, "."), found, mismatch.Type)
}

// Decode decodes all the inputs into the fields of a struct, as from one JSON object.
func (s *Step) Decode(into any) error {
	text, err := json.Marshal(s.Inputs)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	return inputError("", err)
}

// ReadArtifact gives the content of the primary artifact.
func (s *Step) ReadArtifact() ([]byte, error) {
	if s.Artifact == "" { // only in a trial
		return nil, errors.New("it reads its artifact, so give it one with --artifact")
	}
	reply, err := s.Call(abi.Message{Read: &abi.Read{Artifact: s.Artifact}})
	return reply.Data, err
}

// ReadRecipe decodes the primary artifact, a JSON object of defaults, into a struct, and then the inputs over that.
func (s *Step) ReadRecipe(into any) error {
	text, err := s.ReadArtifact()
	if err != nil {
		return err
	}
	if text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF"))); len(text) > 0 {
		if err := json.Unmarshal(text, into); err != nil {
			return fmt.Errorf("%s is not a recipe in JSON: %w", s.Artifact, err)
		}
	}
	return s.Decode(into)
}
