package docs_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// embeddingProgram surrounds the page's snippets with what it leaves to the reader.
const embeddingProgram = `package main

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const elapsed, jumpIsDown = time.Second / 30, true

func playSound(kind mover.EventKind) { fmt.Println(kind) }
func draw(mgl64.Mat4)                {}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
%s
	fmt.Println(model.Det() > 0, stamina.(float64) < 41, inASecond.X > level.Spawn().Position.X()+100, hero.Set().Name())
}
`

func TestTheEmbeddingSnippetsRunInTheirOrder(t *testing.T) {
	source := filepath.Join(t.TempDir(), "main.go")
	program := fmt.Sprintf(embeddingProgram, strings.Join(snippets(t, "docs/embedding.md", "go"), "\n"))
	if err := os.WriteFile(source, []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "go", "run", source).CombinedOutput()
	if text := string(out); err != nil || !strings.Contains(text, "jumped\n") || !strings.HasSuffix(text, "true true true third_person\n") {
		t.Errorf("%v\n%s", err, out)
	}
}
