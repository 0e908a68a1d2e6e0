package textfmt

import "testing"

func TestValuesReadAsPeopleWriteThem(t *testing.T) {
	for want, value := range map[string]any{"600": 600.0000001, "0": 0.0, "-0.5": -0.5, "-1e-09": -1e-9, "'a b'": "a\x1bb", "true": true} {
		if got := Value(value); got != want {
			t.Errorf("%v reads %q, want %q", value, got, want)
		}
	}
}
