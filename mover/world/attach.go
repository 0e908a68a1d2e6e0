package world

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// maxAttachments bounds the attachments of a world.
const maxAttachments = 64

// An attachment never changes, so clones share it and its decoded value.
type attachment struct {
	name, data string
	digest     uint64
	once       sync.Once
	value      any
	err        error
}

// Attach makes data that the world does not understand, such as a navmesh, part of
// the level: it is cloned, encoded and digested with it. It replaces any of that
// name. Attach before play begins, since it is not an edit and is never rewound.
func (w *World) Attach(name string, data []byte) error {
	i, found := slices.BinarySearchFunc(w.attached, name, func(a *attachment, name string) int { return strings.Compare(a.name, name) })
	if len(name) > MaxNameLength || !found && len(w.attached) == maxAttachments {
		return fmt.Errorf("a world may have %d attachments, with names of up to %d bytes", maxAttachments, MaxNameLength)
	}
	a := &attachment{name: name, data: string(data), digest: mixBytes(uint64(len(name)), slices.Concat([]byte(name), data))}
	if w.attached = slices.Clone(w.attached); found {
		w.attached[i] = a
	} else {
		w.attached = slices.Insert(w.attached, i, a)
	}
	return nil
}

// Attachment returns what decode makes of the data attached under a name, or nil if
// there is none. It decodes once for a world and all its clones, so always pass the
// same function for a name, and do not change its result. The data may have come
// from anyone, through [World.UnmarshalBinary].
func (w *World) Attachment(name string, decode func(data []byte) (any, error)) (any, error) {
	for _, a := range w.attached {
		if a.name == name {
			a.once.Do(func() { a.value, a.err = decode([]byte(a.data)) })
			return a.value, a.err
		}
	}
	return nil, nil
}

func (w *World) writeAttachments(out *writer) {
	out.Count(len(w.attached))
	for _, a := range w.attached {
		out.Text(a.name)
		out.Text(a.data)
	}
}

func (w *World) readAttachments(in *reader) {
	for range in.Below(maxAttachments + 1) {
		if name, data := in.Text(), in.Text(); in.Err == nil {
			in.Fail(w.Attach(name, []byte(data)))
		}
	}
}
