package world

import "testing"

func TestAttachmentsTravelWithTheWorld(t *testing.T) {
	decodes := 0
	read := func(w *World) any {
		value, err := w.Attachment("map", func(data []byte) (any, error) { decodes++; return string(data), nil })
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	bare := &World{}
	w := bare.Clone()
	for _, data := range []string{"old", "new"} {
		if err := w.Attach("map", []byte(data)); err != nil {
			t.Fatal(err)
		}
	}
	if read(bare) != nil || read(w) != "new" || read(w.Clone()) != "new" || decodes != 1 || w.Digest() == bare.Digest() {
		t.Errorf("bare %v, attached %v, %d decodes, digest %x", read(bare), read(w), decodes, w.Digest())
	}
	data, err := w.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	if err := bare.UnmarshalBinary(data); err != nil || read(bare) != "new" || bare.Digest() != w.Digest() {
		t.Errorf("decoded: %v, %v, digest %x", err, read(bare), bare.Digest())
	}
}
