package samebits

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/world"
)

// TestSameLevelBitsEverywhere hashes each level's encoded world, its places, and where its pieces are a little later.
func TestSameLevelBitsEverywhere(t *testing.T) {
	var lines strings.Builder
	names, _ := fs.Glob(files, "testdata/levels/*")
	for _, name := range names {
		l, err := defs.Loader{FS: files}.LoadLevel(name)
		if err != nil {
			t.Fatal(err)
		}
		w, sum := l.NewWorld(), fnv.New64a()
		data, err := w.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		sum.Write(data)
		for _, p := range l.Places {
			fmt.Fprint(sum, p.Name, p.Spawn.Position, p.Spawn.Yaw)
		}
		for id := range w.Pieces(0) {
			pose, _ := w.PoseAt(id, world.Seconds(1.3))
			fmt.Fprintf(sum, "%#v", pose)
		}
		fmt.Fprintf(&lines, "%s %016x\n", path.Base(name), sum.Sum64())
	}
	check(t, "testdata/levels.txt", lines.String())
}
