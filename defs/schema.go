package defs

import (
	"maps"

	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover/registry"
)

// Schema returns a JSON Schema for sets, scenarios and levels, which gives editors
// completion and help. It covers a registry's types, or the built-in ones if that is nil.
// Loading checks more: formulas, names, and what a file inherits.
func Schema(r *registry.Registry) []byte {
	return spec.Schema(spec.OneOf(spec.Shared("set"), spec.Shared("scenario"), spec.Shared("level")), shapes(r))
}

// shapes describes every kind of map that the files hold, by name.
func shapes(r *registry.Registry) map[string]spec.Shape {
	all := map[string]spec.Shape{
		"scenario": scenarioKeys.Shape(), "character": characterKeys.Shape(),
		"start": startKeys.Shape(), "cue": inputKeys.Shape(), "expectation": expectKeys.Shape(),
		movePiece: movePieceKeys.Shape(), pushBody: pushBodyKeys.Shape(), radialImpulse: radialImpulseKeys.Shape(),
	}
	maps.Copy(all, sets.Shapes(Loader{Registry: r}.types().Registry))
	maps.Copy(all, levels.Shapes())
	return all
}
