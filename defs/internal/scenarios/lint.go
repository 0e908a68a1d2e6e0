package scenarios

import (
	"maps"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/internal/spelling"
)

// lintTags tells of a level's tag that a set just misses, as Ice does ice. Any other
// may well be meant for another set, or for the game.
func (r *reader) lintTags(set *sets.Set) {
	if r.Level == nil {
		return
	}
	bare := func(tag string) string { return spelling.Fold(strings.Trim(tag, ".,;")) }
	wanted := map[string]string{}
	for _, tag := range slices.Sorted(maps.Keys(set.Tags)) {
		wanted[bare(tag)] = tag
	}
	for _, tag := range slices.Sorted(maps.Keys(r.Level.Tags)) {
		if near := wanted[bare(tag)]; near != "" && !set.Tags[tag] {
			r.problems.Warn(r.Level.Tags[tag], "the tag is %s here, but the set looks for %s; spell them alike", spelling.Quote(tag), spelling.Quote(near))
		}
	}
}
