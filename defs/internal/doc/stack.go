package doc

import (
	"io"

	"github.com/footwork-go/footwork/internal/wasmstack"
)

// shallowReader empties wasm's stack at each read. The YAML parser recurses to 10,000 levels before it gives up.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(into []byte) (int, error) {
	if wasmstack.Limited {
		wasmstack.Empty()
		into = into[:min(len(into), 2*maxDepth)]
	}
	return r.Reader.Read(into)
}

// tooDeepForWasm returns the first line that opens more brackets than wasm's stack has room for, or 0.
// The parser looks ahead along a line, and then goes down all of them with no read between.
func tooDeepForWasm(lines []string) int {
	const room = 8 * maxDepth
	for i := 0; wasmstack.Limited && i < len(lines); i++ {
		open := 0
		for _, c := range []byte(lines[i]) {
			switch c {
			case '[', '{':
				if open++; open > room {
					return i + 1
				}
			case ']', '}':
				open = max(open-1, 0)
			}
		}
	}
	return 0
}
