//go:build !wasm

package ffi

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// source returns the files that match a pattern under bindings.
func source(pattern string) (all string) {
	for _, name := range must(filepath.Glob("../../bindings/" + pattern)) {
		all += string(must(os.ReadFile(name)))
	}
	return all
}

func each(pattern, in string) [][]string {
	return regexp.MustCompile(pattern).FindAllStringSubmatch(in, -1)
}

func without(pattern, in string) string { return regexp.MustCompile(pattern).ReplaceAllString(in, "") }

func header() string { return without(`(?s)/\*.*?\*/`, source("c/footwork.h")) }

func folded(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// A layout is a letter for each number in a struct or a call, and is the same in every language.
var letters = map[string]string{
	"int32_t": "i", "uint32_t": "i", "int32": "i", "uint32": "i", "int": "i", "uint": "i", "bool": "i", "double": "d", "float64": "d",
	"unsafe.Pointer": "p", "uintptr": "p", "IntPtr": "p", "string": "p",
}

// member is a field's name and its layout.
type member struct{ name, layout string }

func layoutOf(members []member) (layout string) {
	for _, m := range members {
		layout += m.layout
	}
	return layout
}

// membersOf reads declarations such as "double a[3], b", of C or C#. Types that are not known are enums.
func membersOf(declarations []string, structs map[string][]member) (members []member) {
	for _, declaration := range declarations {
		kind, list, _ := strings.Cut(strings.TrimSpace(without(`\b(const|public|internal) |\[[A-Z][^\]]*\] `, declaration)), " ")
		for _, field := range each(`([*\w\[\] ]*?)(\w+)(?:\[(\d+)\])?\s*(?:,|$)`, list) {
			count, _ := strconv.Atoi(field[3])
			layout := cmp.Or(letters[kind], layoutOf(structs[kind]), "i")
			if strings.Contains(field[1], "*") {
				layout = "p"
			}
			members = append(members, member{folded(field[2]), strings.Repeat(layout, max(count, 1))})
		}
	}
	return members
}

func goMembers(t reflect.Type) (members []member) {
	for field := range t.Fields() {
		kind, count := field.Type, 1
		if kind.Kind() == reflect.Array {
			kind, count = kind.Elem(), kind.Len()
		}
		layout := letters[kind.String()]
		if kind.Kind() == reflect.Struct {
			layout = layoutOf(goMembers(kind))
		}
		members = append(members, member{cmp.Or(folded(field.Name), "reserved"), strings.Repeat(layout, count)})
	}
	return members
}

func TestTheHeaderGoAndCSharpHaveTheSameStructs(t *testing.T) {
	pairs := map[string]struct {
		inGo   any
		csharp string
	}{
		"fw_place_in_file": {placeInFile{}, "PlaceInFile"}, "fw_spawn": {spawn{}, "Spawn"}, "fw_input": {input{}, "CharacterInput"},
		"fw_character": {character{}, "CharacterState"}, "fw_event": {event{}, "CharacterEvent"}, "fw_path_point": {pathPoint{}, "PathPoint"},
		"fw_move": {move{}, "ActiveMove"}, "fw_animation_data": {animationData{}, "AnimationData"}, "fw_limb": {limb{}, "Limb"},
		"fw_piece": {piece{}, "Piece"}, "fw_piece_pose": {piecePose{}, "PiecePose"}, "fw_hit": {hit{}, "Hit"},
		"fw_client_stats": {clientStats{}, "ClientStats"}, "fw_connect_options": {connectOptions{}, "ConnectOptions"},
		"fw_host_options": {hostOptions{}, "HostOptions"}, "fw_host_event": {hostEvent{}, "PlayerEvent"}, "fw_query": {query{}, "Query"},
		"fw_contact": {contact{}, "Contact"}, "fw_volume": {volume{}, "Volume"}, "fw_physics": {callbacks{}, "Callbacks"},
	}
	inC, inCSharp := map[string][]member{}, map[string][]member{}
	for _, s := range each(`(?s)struct (\w+)\s+\{(.*?)\n    \}`, source("csharp/Runtime/Structs.cs")) {
		inCSharp[s[1]] = membersOf(regexp.MustCompile(`(?m)(public|internal) [\w, ]+$`).FindAllString(strings.ReplaceAll(s[2], ";", "\n"), -1), inCSharp)
	}
	for _, s := range each(`(?s)typedef struct \{(.*?)\} (\w+);`, header()) {
		name, pair := s[2], pairs[s[2]]
		inC[name] = membersOf(strings.Split(without(`\)\(.*\)|\(`, s[1]), ";"), inC)
		if pair.inGo == nil {
			t.Fatalf("%s is not compared", name)
		}
		if inGo := goMembers(reflect.TypeOf(pair.inGo)); !slices.Equal(inGo, inC[name]) {
			t.Errorf("%s is\n%v in the header, and\n%v in Go", name, inC[name], inGo)
		}
		csharp := inCSharp[pair.csharp]
		if at := slices.IndexFunc(csharp, func(m member) bool { return m.name == "m0" }); at >= 0 { // safe C# has no arrays in structs
			csharp = slices.Replace(csharp, at, at+4, member{"moves", layoutOf(csharp[at : at+4])})
		}
		if !slices.Equal(csharp, inC[name]) {
			t.Errorf("%s is\n%v in the header, and\n%v in C#", name, inC[name], csharp)
		}
	}
	if len(inC) != len(pairs) {
		t.Errorf("the header has %d structs, want %d", len(inC), len(pairs))
	}
}

func TestTheHeaderGoAndCSharpHaveTheSameFunctions(t *testing.T) {
	var want, inGo, inCSharp []string
	signature := func(name, parameters string) string {
		parameters = regexp.MustCompile(`\w+ (\w+)\[3\]|(?:ref|out) \w+ (\w+)|\w+\[\] (\w+)`).ReplaceAllString(parameters, "void *$1$2$3")
		return name + " " + layoutOf(membersOf(strings.Split(without(`\[[A-Z][^\]]*\] `, parameters), ","), nil))
	}
	for _, f := range each(`(?ms)^(?:int32_t |const char \*)(fw_\w+)\((.*?)\);`, header()) {
		want = append(want, signature(f[1], f[2]))
	}
	for _, f := range each(`extern \w+ (\w+)\((.*)\);`, source("csharp/Runtime/Native.cs")) {
		inCSharp = append(inCSharp, signature(f[1], f[2]))
	}
	core := source("../internal/ffi/*.go")
	for _, f := range each(`//export (\w+)\nfunc \w+\((.*?)\) \S+ \{\s+return ffi\.(\w+)\((.*?)(?:, callHost)?\)`, source("c/exports.go")) {
		layout := ""
		for _, group := range each(`((?:\w+, )*\w+) ([\w.]+)`, f[2]) {
			layout += strings.Repeat(letters[group[2]], 1+strings.Count(group[1], ","))
		}
		if inGo = append(inGo, f[1]+" "+layout); without(` (int32|float64|unsafe\.Pointer)`, f[2]) != f[4] || !strings.Contains(core, fmt.Sprintf("// %s is %s.", f[3], f[1])) {
			t.Errorf("%s does not pass its arguments on to its own function", f[1])
		}
	}
	if all := len(each(`// \w+ is fw_\w+\.`, core)); !slices.Equal(inGo, want) || !slices.Equal(inCSharp, want) || all != len(want) {
		t.Errorf("the core has %d functions, and the header, Go and C# have\n%q\n%q\n%q", all, want, inGo, inCSharp)
	}
}

func TestTheHeaderAndCSharpHaveTheSameEnums(t *testing.T) {
	var inCSharp []string
	for _, e := range each(`(?s)enum \w+\s+\{(.*?)\}`, without(`///.*`, source("csharp/Runtime/Enums.cs"))) {
		inCSharp = append(inCSharp, folded(without(`\s|None( = 0)?,|,\s*$`, e[1])))
	}
	renamed := strings.NewReplacer("THREE", "GODOT", "ARGUMENT = 1", "ARGUMENT")
	for _, e := range each(`(?s)enum \{(.*?)\};`, header()) {
		if want := folded(without(`\s|,\s*FW_AXES_GODOT =.*|FW_(AXES_|ERROR_|PLAYER_)?`, renamed.Replace(e[1]))); !slices.Contains(inCSharp, want) {
			t.Errorf("C# lacks %s among %q", want, inCSharp)
		}
	}
}
