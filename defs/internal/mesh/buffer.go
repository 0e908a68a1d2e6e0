package mesh

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"
)

// A span is part of a buffer.
type span struct {
	Buffer                 int
	ByteOffset, ByteLength int64
}

type bufferView struct {
	span
	ByteStride int64
	Extensions struct {
		Meshopt    *packedView `json:"EXT_meshopt_compression"`
		KHRMeshopt *packedView `json:"KHR_meshopt_compression"`
	}
}

// view returns the bytes of a buffer view and its stride, 0 if packed.
func (d *document) view(index int) (data []byte, stride int64, err error) {
	view, err := d.BufferViews.get("buffer view", index)
	if err != nil {
		return nil, 0, err
	}
	data, err = d.bytesOf(view.span, index)
	if packed := cmp.Or(view.Extensions.Meshopt, view.Extensions.KHRMeshopt); packed != nil && err != nil { // there is no plain copy
		data, err = d.unpackView(packed, index)
	}
	return data, view.ByteStride, err
}

func (d *document) bytesOf(s span, view int) ([]byte, error) {
	data, err := d.buffer(s.Buffer)
	if err != nil {
		return nil, err
	}
	if size := int64(len(data)); s.ByteOffset < 0 || s.ByteLength < 0 || s.ByteOffset > size || s.ByteLength > size-s.ByteOffset {
		return nil, fmt.Errorf("buffer view %d lies outside its buffer of %d bytes; is the buffer cut short, or from another export?", view, size)
	}
	return data[s.ByteOffset:][:s.ByteLength], nil
}

// buffer loads a buffer on first use, so one that holds only images may be missing.
func (d *document) buffer(index int) ([]byte, error) {
	if data, ok := d.loaded[index]; ok {
		return data, nil
	}
	buffer, err := d.Buffers.get("buffer", index)
	if err != nil {
		return nil, err
	}
	var data []byte
	switch uri := buffer.URI; {
	case uri == "" && index == 0 && d.binary != nil:
		data = d.binary
	case uri == "":
		err = errors.New("it has no data; export the file again")
	case strings.EqualFold(uri[:min(len(uri), len("data:"))], "data:"):
		data, err = decodeDataURI(uri)
	default:
		data, err = d.readRelative(uri)
	}
	if err != nil {
		return nil, fmt.Errorf("buffer %d %.80q: %w", index, buffer.URI, err)
	}
	d.loaded[index] = data
	return data, nil
}

func decodeDataURI(uri string) ([]byte, error) {
	kind, payload, _ := strings.Cut(uri, ",")
	if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
		return nil, errors.New("a data URI must be base64")
	}
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
}

// readRelative reads a file in the document's folder or below it.
func (d *document) readRelative(uri string) ([]byte, error) {
	// Some exporters write names as they are, so "50%.bin" is not an error.
	if unescaped, err := url.PathUnescape(uri); err == nil {
		uri = unescaped
	}
	relative := path.Clean(strings.ReplaceAll(uri, `\`, "/"))
	if !fs.ValidPath(relative) || strings.Contains(relative, ":") {
		return nil, errors.New("a glTF file cannot read outside its own folder or from the network; put the buffer beside it, or export a .glb")
	}
	name := path.Dir(d.name)
	for part := range strings.SplitSeq(relative, "/") {
		name = path.Join(name, part)
		info, err := d.fsys.Lstat(name)
		if err != nil {
			return nil, fmt.Errorf("%w; keep the buffer beside the glTF file, or export a .glb", withoutPath(err))
		}
		if info != nil && info.Mode()&fs.ModeSymlink != 0 {
			return nil, errors.New("a link could lead outside the glTF file's own folder; put the buffer itself there")
		}
	}
	return d.readFile(name)
}
