package mesh

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"
)

// unmarshal is json.Unmarshal, but takes 3.0 and 3e2 for the integers that they are.
func unmarshal(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(wrong.Value, "number ") {
		return json.Unmarshal(withPlainIntegers(text), into)
	}
	return err
}

// withPlainIntegers rewrites the whole numbers of valid JSON as digits alone.
func withPlainIntegers(text []byte) []byte {
	const maxExact = 1 << 53
	out := make([]byte, 0, len(text))
	for len(text) > 0 {
		size := len(text) - len(bytes.TrimLeft(text, "+-.0123456789eE"))
		if size > 0 {
			if x, err := strconv.ParseFloat(string(text[:size]), 64); err == nil && x == math.Trunc(x) && math.Abs(x) < maxExact {
				out, text = strconv.AppendFloat(out, x, 'f', -1, 64), text[size:]
				continue
			}
		} else if size = 1; text[0] == '"' {
			for ; text[size] != '"'; size++ {
				if text[size] == '\\' {
					size++
				}
			}
			size++
		}
		out, text = append(out, text[:size]...), text[size:]
	}
	return out
}
