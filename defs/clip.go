package defs

import (
	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/mover/anim"
)

// Clip is the root motion that was read from an animation of a glTF file.
type Clip struct {
	File, Name string
	Node       string // that it follows
	Path       anim.Path
	Err        error // why a clip that [Loader.Load] lists has no path
}

func clipsOf(read []mesh.Clip) (clips []Clip) {
	for _, clip := range read {
		clips = append(clips, Clip(clip))
	}
	return clips
}

func loadMesh(store *source.Store, root source.Root) (f File, err error) {
	clips, alone := sets.ClipsOf(store, source.Named(root.Link.Ref))
	if f = (File{Kind: KindClips, Clips: clipsOf(clips)}); !alone {
		f.Kind = KindMesh
		f.Level, err = loadLevel(store, root, nil)
	}
	return f, err
}
