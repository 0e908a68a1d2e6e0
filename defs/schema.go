package defs

import (
	"maps"

	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/scenarios"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover/registry"
)

// Schema returns a JSON Schema for sets, scenarios and levels, which gives editors
// completion and help. It covers a registry's types, or the built-in ones if that is nil.
// Loading checks more: formulas, names, and what a file inherits.
func Schema(r *registry.Registry) []byte {
	shapes := sets.Shapes(Loader{Registry: r}.types().Registry)
	maps.Copy(shapes, scenarios.Shapes())
	maps.Copy(shapes, levels.Shapes())
	return spec.Schema("Footwork", spec.OneOf(spec.Shared("set"), spec.Shared("scenario"), spec.Shared("level")), shapes)
}
