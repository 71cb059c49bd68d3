package plan_test

import (
	"encoding/json"
	"math"
	"testing"

	"libretto/core/plan"
	"libretto/core/value"
)

func TestAnInfiniteFloatIsStillAFloatWhenItIsReadBack(t *testing.T) {
	infinite := value.Float(math.Inf(-1))
	nested := value.Map().With("limits", value.List(value.String("-.inf"), infinite))
	for _, v := range []value.Value{infinite, infinite.Secret(), nested, nested.Secret()} {
		var back plan.Kept
		text, _ := json.Marshal(plan.Kept{Value: v})
		if err := json.Unmarshal(text, &back); err != nil || !value.Equal(back.Value, v) || back.IsSecret() != v.IsSecret() {
			t.Errorf("%s is read back as %s: %v", text, back.Reveal().Text(), err)
		}
	}
}
