package variant_test

import (
	"math"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/variant"
)

func TestCheckFiniteLooksIntoEveryKindOfNumber(t *testing.T) {
	packedFloats := func(last string) variant.Raw {
		return variant.Raw("\x20\x00\x00\x00\x02\x00\x00\x00\x00\x00\x80\x3f" + last)
	}
	for _, row := range []struct {
		value  any
		finite bool
	}{
		{[]any{int64(-1), true, "nan", 1e300, variant.Color{R: 1}, nil}, true},
		{packedFloats("\x00\x00\x80\x3f"), true},
		{packedFloats("\x00\x00\x80\x7f"), false},
		{map[string]any{"at": variant.Vector3{Z: math.NaN()}}, false},
		{math.Inf(-1), false},
	} {
		data, err := variant.Marshal(row.value)
		if err != nil {
			t.Fatal(err)
		}
		if err := variant.CheckFinite(data); (err == nil) != row.finite {
			t.Errorf("%v gave %v", row.value, err)
		}
	}
}
