package mesh

import (
	"regexp"
	"slices"
	"strings"
)

// unrealPrefix splits the name of one of Unreal's collision meshes. Both are empty for any other name.
func unrealPrefix(name string) (prefix, target string) {
	prefix, target, _ = strings.Cut(name, "_")
	if prefix = strings.ToUpper(prefix); target == "" || !slices.Contains([]string{"UCX", "UBX", "USP", "UCP"}, prefix) {
		return "", ""
	}
	return prefix, target
}

// standIn gives one of Unreal's collision meshes its shape. A box is its own hull.
func (m *marker) standIn(p *Part, prefix string) {
	if p.Rule = prefix + "_"; prefix == "UCX" || prefix == "UBX" {
		p.Triangles = m.hull(p.Triangles)
		return
	}
	p.Round = fitRound(p.Node, prefix == "UCP")
	shape, frame := p.Round.shape()
	p.frame = frame
	m.place(p, shape)
}

var copyNumber = regexp.MustCompile(`\.\d+$`)

// ownersOf returns the names of the meshes that a collision mesh may be for, likeliest first.
// Unreal allows any text after the last underscore, and Blender numbers copies: UCX_Rock_A.001 is for Rock.001, or else Rock.
func ownersOf(target string) []string {
	number := copyNumber.FindString(lastBytes(target))
	whole := strings.TrimSuffix(target, number)
	stem := whole
	if i := strings.LastIndex(whole, "_"); i > 0 {
		stem = whole[:i]
	}
	return []string{target, stem + number, whole, stem}
}

// replaced returns, in lower case, the names of the meshes for which others stand in. One that finds no mesh says so in its rule.
func replaced(parts []Part) map[string]bool {
	names, found := map[string]bool{}, map[string]bool{}
	for _, p := range parts {
		names[strings.ToLower(p.markedName)] = true
	}
	for i, p := range parts {
		prefix, target := unrealPrefix(p.markedName)
		if prefix == "" || p.Role != Solid {
			continue
		}
		owners := ownersOf(strings.ToLower(target))
		if k := slices.IndexFunc(owners, func(name string) bool { return names[name] }); k >= 0 {
			found[owners[k]] = true
		} else {
			parts[i].Rule += ", naming no mesh of the file"
		}
	}
	return found
}
