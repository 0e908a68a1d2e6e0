package spec

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
)

// File is a kind of YAML file, as messages call it.
type File string

// The kinds of file.
const (
	SetFile      File = "a movement set"
	ScenarioFile File = "a scenario"
	LevelFile    File = "a level"
	PlainText    File = "plain text, with no keys"
)

// KindOf tells files apart by their keys. A file with no telling key is a set.
func KindOf(root *doc.Node) File {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return root.Get(key) != nil })
	}
	switch {
	case root.Kind == doc.List:
		return LevelFile
	case root.Kind != doc.Map:
		return PlainText
	case has("extends", "modes", "transitions", "actions", "vars", "define", "buttons", "modifiers", "probes") && !has("expect", "tick_rate", "characters"):
		return SetFile
	case has("set", "duration", "ticks", "tick_rate", "expect", "characters"), root.Get("inputs").Is(doc.List):
		return ScenarioFile
	case has("settings", "surfaces", "start_mode"):
		return SetFile
	case has("start"), root.Get("level").Is(doc.Scalar):
		return ScenarioFile
	case has("pieces", "level", "places"):
		return LevelFile
	}
	return SetFile
}

// VersionKey starts every kind of file.
var VersionKey = Key{Name: "version", Shape: Shape{Kind: Integer, Only: 1}, Default: 1.0, Help: "The version of the format."}
