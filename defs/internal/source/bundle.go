package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

const (
	bundleVersion = 1
	// maxBundleSize is the largest bundle that is opened, in bytes.
	maxBundleSize = 256 << 20
	// maxBundleCommas caps a bundle's JSON punctuation, and so what decoding it allocates.
	maxBundleCommas = 100_000
)

// Root says where a load began.
type Root struct {
	// Link leads to the set or level.
	Link Link
	// Script, if it has a Ref, leads to a scenario whose character, counted from
	// zero, adds actions to the set.
	Script    Link `json:",omitzero"`
	Character int  `json:",omitzero"`
}

// bundle is the saved form of a store.
type bundle struct {
	Version int
	Root    Root
	Links   []bundledLink
	Files   map[string][]byte
}

type bundledLink struct {
	Link
	To string
}

// Pack saves all that was read. The folders that the files share are left out of
// their names, so the bytes do not depend on where the files lie.
func (s *Store) Pack(root Root) []byte {
	short := s.prefixTrimmer()
	link := func(l Link) Link {
		if l.From == "" && l.Ref != "" {
			return Link{"", short(s.links[l])}
		}
		return Link{short(l.From), l.Ref}
	}
	b := bundle{Version: bundleVersion, Root: Root{link(root.Link), link(root.Script), root.Character}, Files: map[string][]byte{}}
	for name, data := range s.data {
		b.Files[short(name)] = data
	}
	for l, name := range s.links {
		b.Links = append(b.Links, bundledLink{link(l), short(name)})
	}
	slices.SortFunc(b.Links, func(a, b bundledLink) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Ref, b.Ref)) })
	data, _ := json.Marshal(b) // strings, bytes and integers always encode
	return data
}

func (s *Store) prefixTrimmer() func(name string) string {
	shared, first := "", true
	for _, name := range s.links {
		if IsBuiltin(name) {
			continue
		}
		if name = filepath.ToSlash(name); first {
			shared, first = name[:strings.LastIndex(name, "/")+1], false
		}
		for !strings.HasPrefix(name, shared) {
			shared = shared[:strings.LastIndex(shared[:len(shared)-1], "/")+1]
		}
	}
	return func(name string) string { return strings.TrimPrefix(filepath.ToSlash(name), shared) }
}

// Bundled reports whether the files come from a bundle. They cannot be edited there,
// so what could be refused as a likely mistake is read as it was when they were packed.
func (s *Store) Bundled() bool { return s.bundled }

// Unpack opens a bundle as a store that reads nothing else.
func Unpack(data []byte) (*Store, Root, error) {
	if len(data) > maxBundleSize || bytes.Count(data, []byte(",")) > maxBundleCommas {
		return nil, Root{}, fmt.Errorf("the bundle is larger than %d MB or holds too many files; make it of fewer or smaller ones", maxBundleSize>>20)
	}
	var b bundle
	if err := json.Unmarshal(data, &b); err != nil {
		return nil, Root{}, fmt.Errorf("this is not a bundle, or it is damaged (%w); make it again", err)
	}
	if b.Version != bundleVersion {
		return nil, Root{}, fmt.Errorf("the bundle is of version %d, and this Footwork reads version %d; use the Footwork that made it", b.Version, bundleVersion)
	}
	s := New(nil, nil)
	s.bundled = true
	maps.Copy(s.data, b.Files)
	for _, l := range b.Links {
		s.links[l.Link] = l.To
	}
	return s, b.Root, nil
}

// Import copies in the file that a link leads to in another store, and returns the link
// that leads to it here. Its name can be taken for no file of this store's own.
func (s *Store) Import(from *Store, link Link) Link {
	name := "bundled:" + from.links[link]
	imported := Link{Ref: name}
	s.links[imported], s.data[name] = name, from.data[from.links[link]]
	return imported
}
