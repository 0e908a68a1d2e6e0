package report

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
)

func TestALevelsPageShowsItsMarksAndKeepsNamesAsText(t *testing.T) {
	const square = "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf -4 -3 -2 -1\n"
	l, err := defs.Loader{FS: fstest.MapFS{
		"a.obj": {Data: []byte("o <script>-col\n" + square + "o Bush\n" + square)},
		"f.yaml": {Data: []byte(`{pieces: [{mesh: a.obj}, {mesh: a.obj, offset: [0, 0, 900]}, {volume: {min: [0, 0, 0], max: [99, 99, 99]}, pitch: 30, tag: wind}],
places: {"<b>": [0, 0, 90]}}`)},
	}}.LoadLevel("f.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := Levels(&page, []*defs.Level{l}); err != nil {
		t.Fatal(err)
	}
	text := checkPage(t, page.String())
	for _, want := range []string{"&lt;script&gt;-col", "&lt;b&gt; at", ">wind<", "not solid", `class="volume"`, `class="ground g0"`, "Around the start"} {
		if !strings.Contains(text, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
