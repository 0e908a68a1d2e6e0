package world

import (
	"fmt"
	"maps"
	"math"
)

// registerTags adds the piece's tags to names, which may grow to a limit.
func (p *preparedPiece) registerTags(names map[Tag]string, limit int) error {
	err := registerTag(names, p.Tag, limit)
	if p.Mesh != nil {
		for i := 0; err == nil && i < len(p.Mesh.tagNames); i++ {
			err = registerTag(names, p.Mesh.tagNames[i], limit)
		}
	}
	return err
}

func registerTag(names map[Tag]string, name string, limit int) error {
	tag := TagOf(name)
	switch other := names[tag]; {
	case other == name:
	case other != "":
		return fmt.Errorf("the tags %q and %q have the same hash; rename one", other, name)
	case len(names) >= limit:
		return fmt.Errorf("a world may have %d different tags at once", MaxTags)
	default:
		names[tag] = name
	}
	return nil
}

// addTags adds the piece's tags to the world's, or none of them.
func (w *World) addTags(p *preparedPiece) error {
	known := w.tagNames[p.tag] == p.Tag && (p.Mesh == nil || p.Mesh.tagNames == nil)
	names := map[Tag]string{}
	switch {
	case len(w.tagNames) > MaxTags:
	case known:
		return nil
	default:
		if maps.Copy(names, w.tagNames); p.registerTags(names, MaxTags) == nil {
			w.tagNames = names
			return nil
		}
	}
	return w.collectTags(p)
}

// collectTags names the tags of the bodies and of one more piece, and drops the rest. Bodies
// that have been removed keep their names but do not count towards the limit, which would
// then depend on how much history is kept.
func (w *World) collectTags(added *preparedPiece) error {
	names, seen := map[Tag]string{}, map[*Mesh]bool{}
	err := added.registerTags(names, MaxTags)
	collect := func(present bool, limit int) {
		for i := 0; err == nil && i < len(w.bodies); i++ {
			switch b := &w.bodies[i]; {
			case b.exists(maxTime) != present:
			case seen[b.Mesh]:
				err = registerTag(names, b.Tag, limit)
			default:
				err, seen[b.Mesh] = b.registerTags(names, limit), true
			}
		}
	}
	collect(true, MaxTags)
	if collect(false, math.MaxInt); err == nil {
		w.tagNames = names
	}
	return err
}
