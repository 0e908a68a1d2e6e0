package replay

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// A recording is the signature, a byte for the version, and records. A record is its kind,
// the length of its body in four bytes, the body, and a CRC-32 of all that.
//
// The signature ends in both kinds of line end, so that a copy made as text is found out.
const (
	signature = "footwork recording\r\n\x00\n"
	version   = 2
	maxRecord = 1 << 30
)

// uncappedVersion has the same records, of a match with [mover.Options.UncappedPiles].
const uncappedVersion = 1

// The kinds of record. A set comes before the first record that names it.
const (
	recordWorld  = 'W' // the world at the start; some recordings of worlds with custom queries have it empty
	recordSet    = 'S' // a name, a source, and the names of its state's fields
	recordStart  = 'B' // the tick, the time, the characters and their names
	recordTick   = 'T' // a frame, and the states that it left
	recordBodies = 'R' // the rigid bodies of the start or the tick that follows
	recordMoves  = 'M' // the moves of the tick that follows
	recordEnd    = 'E'
)

func appendRecord(to []byte, kind byte, body []byte) []byte {
	start := len(to)
	to = append(binary.LittleEndian.AppendUint32(append(to, kind), uint32(len(body))), body...)
	return binary.LittleEndian.AppendUint32(to, crc32.ChecksumIEEE(to[start:]))
}

var (
	errTruncated = errors.New("the recording is cut short before its first tick")
	errDamaged   = errors.New("the recording is damaged")
)

// recordReader reads a recording, one record at a time.
type recordReader struct {
	in      *bufio.Reader
	version byte
	record  bytes.Buffer
}

func (r *recordReader) readSignature() error {
	head := make([]byte, len(signature)+1)
	n, err := io.ReadFull(r.in, head)
	switch words := signature[:len("footwork recording")]; {
	case err != nil && !isEnd(err):
		return err
	case n == 0 || !bytes.HasPrefix(head, []byte(words[:min(n, len(words))])):
		return errors.New("this is not a recording; make one with footwork run --record")
	case err != nil:
		return errTruncated
	case string(head[:len(signature)]) != signature:
		return errors.New("the recording's line ends have been changed; copy it again as a binary file")
	}
	if r.version = head[len(signature)]; r.version != version && r.version != uncappedVersion {
		return fmt.Errorf("the recording is of version %d, and this Footwork reads up to version %d; use a newer Footwork", r.version, version)
	}
	return nil
}

// next returns a record, until the next call. Its memory grows as bytes arrive, never on
// the strength of a length.
func (r *recordReader) next() (kind byte, body []byte, err error) {
	const head, tail = 5, 4
	r.record.Reset()
	if _, err = io.CopyN(&r.record, r.in, head); err == nil {
		size := int64(binary.LittleEndian.Uint32(r.record.Bytes()[1:]))
		if size > maxRecord {
			return 0, nil, errDamaged
		}
		_, err = io.CopyN(&r.record, r.in, size+tail)
	}
	if isEnd(err) {
		return 0, nil, errTruncated
	} else if err != nil {
		return 0, nil, err
	}
	data := r.record.Bytes()
	end := len(data) - tail
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return 0, nil, r.diagnose(data[len(data)-1])
	}
	return data[0], data[head:end], nil
}

// diagnose tells damage from a crash, which may leave a file that ends in zeros.
func (r *recordReader) diagnose(last byte) (err error) {
	for last == 0 && err == nil {
		last, err = r.in.ReadByte()
	}
	if isEnd(err) {
		return errTruncated
	}
	return errDamaged
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }
