package main

import (
	"context"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/footwork-go/footwork/internal/manual"
)

// notRunHere has each shell command of the manual that this file does not run, and what covers it or why nothing can.
// Those of footwork are still parsed.
var notRunHere = map[string]string{
	"go test ./...": "it is this test run",
	".ci/run":       "it includes this test run",

	"go install ./cmd/footwork": ".ci/install-test",
	"go mod init game":          ".ci/install-test",
	"go mod edit -replace github.com/footwork-go/footwork=PATH/TO/CLONE": ".ci/install-test",
	"go run .":    ".ci/install-test",
	"go mod tidy": "it needs the network",

	"go run ./examples/arena":   "it needs a terminal; that package's tests play it",
	"go run ./examples/browser": "it needs Node and a browser; .ci/js",

	"go build -buildmode=c-shared -o libfootwork.so ./bindings/c":                           "it needs a C compiler; .ci/native",
	`cc -Ibindings/c bindings/c/example/main.c -L. -lfootwork -Wl,-rpath,"$PWD" -o example`: "it needs a C compiler; .ci/native",
	"./example": "it needs a C compiler; .ci/native",
	"go build -buildmode=c-shared -o bindings/csharp/Runtime/Plugins/libfootwork.so ./bindings/c": "it needs a C compiler; .ci/native",
	"dotnet run --project bindings/csharp/Samples~/Console bindings/c/example/level.yaml":         "it needs .NET; .ci/native",

	"cd bindings/js && npm ci && npm pack":                                   "it installs packages; .ci/js",
	"cd PATH/TO/YOUR/GAME && npm install PATH/TO/footwork-go-footwork-*.tgz": "it installs packages; .ci/js",

	"micromamba create -p ~/jolt -c conda-forge jolt-physics=5.5.0":                                       "it installs packages; .ci/run",
	`export CGO_CXXFLAGS="-I$HOME/jolt/include" CGO_LDFLAGS="-L$HOME/jolt/lib -Wl,-rpath,$HOME/jolt/lib"`: "it needs Jolt; .ci/jolt",

	"kubectl apply -f examples/agones/fleet.yaml":               "it needs a cluster",
	"kubectl create -f examples/agones/allocation.yaml -o yaml": "it needs a cluster",

	"footwork serve --listen :7777 --cert chain.pem --key key.pem --origin https://game.example": "it listens beyond loopback",
	"footwork bots https://game.example:7777":                                                    "it names no real server",
}

// commandLines returns the commands of a shell snippet, with no comments.
func commandLines(snippet string) (lines []string) {
	for line := range strings.Lines(snippet) {
		if line, _, _ = strings.Cut(line, " #"); strings.TrimSpace(line) != "" {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func TestTheManualsCommandsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it tunes, soaks and compares")
	}
	t.Setenv("FOOTWORK_TOKEN", "")
	t.Setenv("AGONES_SDK_HTTP_PORT", "")
	var all string
	for _, page := range manual.Pages(t) {
		text := manual.Read(t, page)
		all += text
		if wrong, _ := misspeltExample(strings.NewReplacer("`footwork ", "\nfootwork ", "`", "\n").Replace(text)); wrong != "" {
			t.Errorf("%s has %q", page, wrong)
		}
		// TestTheManualsPluginCommandsRun builds the plugins, and runs their page.
		if strings.Contains(text, "```sh") && page != "docs/plugins.md" {
			t.Run(page, func(t *testing.T) { follow(t, page) })
		}
	}
	for line := range notRunHere {
		if !strings.Contains(all, line) {
			t.Errorf("the manual no longer has %q", line)
		}
	}
}

// A terminal types one page's commands, in a folder of its own.
type terminal struct {
	*testing.T
	server string // the address of the latest footwork serve
}

// follow does what a page says, from top to bottom.
func follow(t *testing.T, page string) {
	term := &terminal{T: t}
	term.prepare(page)
	step := regexp.MustCompile(`^# (?:Add to|Save as) (\S+)`)
	for _, s := range manual.Snippets(t, page) {
		if file := step.FindStringSubmatch(s.Text); file != nil {
			before, _ := os.ReadFile(file[1]) // a new file has nothing
			term.write(file[1], string(before)+"\n"+s.Text)
		} else if s.Language == "sh" {
			for _, line := range commandLines(s.Text) {
				term.enter(line)
			}
		}
	}
}

// prepare makes the files that a page takes its reader to have.
func (t *terminal) prepare(page string) {
	if t.Chdir(t.TempDir()); !strings.Contains(manual.Read(t, page), "\nfootwork init") {
		wantOutput(t.T, "init", 0)
	}
	t.write("dungeon.obj", manual.Read(t, "defs/testdata/v1/dungeon.obj"))
	for _, s := range manual.Snippets(t, page) {
		if file := regexp.MustCompile(`^# (\w+\.yaml)`).FindStringSubmatch(s.Text); file != nil {
			t.write(file[1], s.Text)
		}
	}
	switch page {
	case "README.md":
		t.write("hero.yaml", manual.Texts(t, page, "yaml")[0])
	case "docs/unreal.md":
		t.write("hero.yaml", manual.Texts(t, page, "yaml")[0])
		t.write("run.yaml", manual.Texts(t, "docs/tuning.md", "yaml")[1])
		wantOutput(t.T, "run run.yaml --set hero.yaml --trace ours.csv", 0)
		t.write("recorded.csv", mirrored(contents(t.T, "ours.csv")))
	case "docs/tuning.md":
		t.write("floaty.yaml", "{extends: cmc, settings: {jump_z_velocity: 500}}")
		wantOutput(t.T, "run run.yaml --set floaty.yaml --trace recorded.csv", 0)
	case "docs/levels.md": // a test in defs loads the page's own level, with a glTF file that it makes
		t.write("town.yaml", "pieces: [mesh: dungeon.obj]")
	case "docs/playground.md": // the playground's tests save and run a real one
		t.write("take-1.yaml", contents(t.T, "hero_test.yaml"))
	case "docs/soak.md":
		t.write("raft.yaml", "pieces: [box: {min: [-200, -200, -10], max: [200, 200, 0]}]")
		wantOutput(t.T, "soak raft.yaml --ticks 1", 1, "fall-1.yaml")
	}
}

// mirrored turns a trace into one with Unreal's axes.
func mirrored(trace string) string {
	rows := strings.Split(strings.TrimSpace(trace), "\n")
	y := slices.Index(strings.Split(rows[0], ","), "position.y")
	for i := 1; i < len(rows); i++ {
		cells := strings.Split(rows[i], ",")
		cells[y] = strings.TrimPrefix("-"+cells[y], "--")
		rows[i] = strings.Join(cells, ",")
	}
	return strings.Join(rows, "\n")
}

func (t *terminal) write(name, text string) {
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// enter runs a command. Flags that it adds keep the run short, and on a free port of loopback.
func (t *terminal) enter(line string) {
	if notRunHere[line] != "" {
		return
	}
	line = strings.Replace(line, "go run ./cmd/footwork", "footwork", 1)
	if folder := regexp.MustCompile(`examples/\S+/`).FindString(line); folder != "" {
		if err := os.CopyFS(folder, os.DirFS(manual.Path(folder))); err != nil {
			t.Fatal(err)
		}
	}
	line, output, _ := strings.Cut(line, " > ")
	program, args, _ := strings.Cut(line, " ")
	if program == "cd" {
		t.Chdir(args)
		return
	} else if program != "footwork" {
		t.Fatalf("no test runs %q; run it here, or give the reason in notRunHere", line)
	}
	if strings.Contains(args, "127.0.0.1:7777") && t.server == "" {
		t.enter("footwork serve")
	}
	args = strings.ReplaceAll(args, "127.0.0.1:7777", t.server)
	switch name, _, _ := strings.Cut(args, " "); {
	case name == "serve":
		t.server = t.start(args + " --listen 127.0.0.1:0")
	case name == "play":
		t.start(args + " --no-open")
	case name == "bots":
		wantOutput(t.T, strings.Replace(args, t.server, "", 1)+" --count 2 --duration 100ms "+t.server, 0)
	case name == "reach":
		wantOutput(t.T, args+" --ticks 20000", 1, "reached", "NOT FOUND")
	case strings.Contains(args, "findings/"):
		wantOutput(t.T, args, 1, "fell out of the level")
	case output != "":
		t.write(output, wantOutput(t.T, args, 0).out)
	case strings.Contains(args, "--want"): // the page shows the set that this writes
		shown := contents(t.T, "tuned.yaml")
		if wantOutput(t.T, args, 0); !strings.HasSuffix(contents(t.T, "tuned.yaml"), strings.TrimPrefix(shown, "# tuned.yaml\n")) {
			t.Errorf("the page shows\n%s\nbut the command writes\n%s", shown, contents(t.T, "tuned.yaml"))
		}
	default:
		wantOutput(t.T, args, 0)
	}
}

// addressWatcher is the output of a command that listens.
type addressWatcher struct {
	mu    sync.Mutex
	said  []byte
	found chan string
}

var loopback = regexp.MustCompile(`127\.0\.0\.1:[1-9]\d*`)

func (w *addressWatcher) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if loopback.Match(p) && !loopback.Match(w.said) {
		w.found <- string(loopback.Find(p))
	}
	w.said = append(w.said, p...)
	return len(p), nil
}

// start runs a command until the page has been followed, and returns the address at which it listens.
func (t *terminal) start(args string) string {
	ctx, interrupt := context.WithCancel(context.WithoutCancel(t.Context()))
	w, code := &addressWatcher{found: make(chan string, 1)}, make(chan int, 1)
	go func() { code <- execute(&console{Context: ctx, out: w, err: w}, strings.Fields(args)) }()
	select {
	case address := <-w.found:
		t.Cleanup(func() { // the latest first, so a client stops before its server
			if interrupt(); <-code != 0 {
				t.Errorf("footwork %s did not stop cleanly:\n%s", args, w.said)
			}
		})
		return address
	case <-code:
		interrupt()
		t.Fatalf("footwork %s ended at once:\n%s", args, w.said)
		return ""
	}
}

func TestTheManualsTraceHasTheKeysOfARealOne(t *testing.T) {
	inProject(t, map[string]string{"s.yaml": "{set: parkour, ticks: 1}"})
	row, _, _ := strings.Cut(wantOutput(t, "run s.yaml --trace -", 0).out, "\n")
	shown := jsonOf(t, manual.Texts(t, "docs/commands.md", "json")[0])
	if got, want := slices.Sorted(maps.Keys(shown)), slices.Sorted(maps.Keys(jsonOf(t, row))); !slices.Equal(got, want) {
		t.Errorf("the page has %v, and a trace %v", got, want)
	}
}
