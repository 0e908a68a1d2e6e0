package netcode

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// MaxContacts is how many a snapshot has.
const MaxContacts = 8

// Contact is the exact shape of a character that stands against the client's, which would be
// corrected for the rounding of a [ProxyState].
type Contact struct {
	ID                        mover.ID
	Center, Half, Forward, Up geom.Vec3
}

// FindContact returns the contact with an id, or nil.
func (s *Snapshot) FindContact(id mover.ID) *Contact {
	if i := slices.IndexFunc(s.Contacts, func(c Contact) bool { return c.ID == id }); i >= 0 {
		return &s.Contacts[i]
	}
	return nil
}

func (c *Contact) vectors() [4]*geom.Vec3 {
	return [...]*geom.Vec3{&c.Center, &c.Half, &c.Forward, &c.Up}
}

func (c *Contact) words() (words [12]uint64) {
	if c != nil {
		for i, v := range c.vectors() {
			words[3*i], words[3*i+1], words[3*i+2] = math.Float64bits(v.X), math.Float64bits(v.Y), math.Float64bits(v.Z)
		}
	}
	return words
}

func (s *Snapshot) writeContacts(w *wire.Writer, base *Snapshot) {
	w.Count(len(s.Contacts))
	for i := range s.Contacts {
		c := &s.Contacts[i]
		words, old := c.words(), base.FindContact(c.ID).words()
		codec.WriteID(w, c.ID)
		w.Delta(words[:], old[:])
	}
}

func (s *Snapshot) readContacts(r *wire.Reader, base *Snapshot) {
	s.Contacts = s.Contacts[:0]
	for range r.UpTo(MaxContacts) {
		c := Contact{ID: codec.ReadID(r)}
		words := base.FindContact(c.ID).words()
		r.Delta(words[:])
		for i, v := range c.vectors() {
			*v = geom.V(math.Float64frombits(words[3*i]), math.Float64frombits(words[3*i+1]), math.Float64frombits(words[3*i+2]))
			r.Require(geom.Finite(v.LenSq()))
		}
		s.Contacts = append(s.Contacts, c)
	}
}
