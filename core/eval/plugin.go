package eval

import (
	"encoding/json"
	"fmt"
	"path"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/types"
	"libretto/core/value"
)

// A Runner computes a custom function in a plugin. The code is the function's .wasm implementation or,
// if it has none, nil. The result is nil if no plugin computes the function.
type Runner func(name string, code []byte, arguments []json.RawMessage) (json.RawMessage, error)

type pluginCall struct {
	signature *types.Signature
	arguments string
}

type pluginResult struct {
	json json.RawMessage
	err  error
}

// compute gives a function's value from its plugin. It is unknown if there is none, or an argument is.
func (env *Env) compute(e *model.Expr, f *types.Function, s *types.Signature, args []value.Value, unknown value.Value) value.Value {
	all := value.List(args...)
	unknown = unknown.SecretIf(all.HasSecret())
	if env.Run == nil {
		return unknown
	}
	code, err := env.codeOf(s) // now, so that it is among the program's files
	if err != nil {
		return env.fail(diag.EvaluationFailed, e, "the implementation of %s cannot be read: %v", e.Spelled, err)
	} else if !all.IsKnown() {
		return unknown
	}
	call := pluginCall{s, string(all.Reveal().AppendJSON(nil))}
	result, known := env.computed[call]
	if !known {
		arguments := make([]json.RawMessage, len(args))
		for i, arg := range args {
			arguments[i] = arg.Reveal().AppendJSON(nil)
		}
		result.json, result.err = env.Run(f.Name, code, arguments)
		env.computed[call] = result
	}
	if result.json == nil && result.err == nil {
		return unknown
	}
	v, err := env.readResult(result, s)
	if err != nil && all.HasSecret() { // the reason may repeat the secret
		return env.fail(diag.EvaluationFailed, e, "%s has failed on a secret argument", e.Spelled)
	} else if err != nil {
		return env.fail(diag.EvaluationFailed, e, "%s has failed: %v", e.Spelled, err)
	}
	return v.SecretIf(all.HasSecret())
}

// isPlugin reports whether a signature is implemented by a .wasm file of the design.
func isPlugin(s *types.Signature) bool {
	im := s.Implementation
	return im != nil && im.Primary != nil && path.Ext(im.Primary.File.Word()) == ".wasm" && !im.Primary.Repository.Given()
}

func (env *Env) codeOf(s *types.Signature) ([]byte, error) {
	if !isPlugin(s) {
		return nil, nil
	}
	primary, program := s.Implementation.Primary, env.Types.Program
	location, found := program.Locate(program.UnitOf(primary.File.Span()), primary.File.Word())
	if !found {
		return nil, nil // the checker reports the missing file
	}
	return program.ReadArtifact(location)
}

func (env *Env) readResult(result pluginResult, s *types.Signature) (value.Value, error) {
	if result.err != nil {
		return value.Value{}, result.err
	}
	v, err := value.FromJSON(result.json)
	if err != nil {
		return v, err
	}
	v, problems := env.Conform(v, s.Result, Computed)
	if problems != nil {
		return v, fmt.Errorf("its result %s", problems[0].Text)
	}
	return v, nil
}
