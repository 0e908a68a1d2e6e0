package replay_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"runtime"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/backends/replay"
)

// resealed mends a file's checksums, so that a fuzzer's changes get past them.
func resealed(file []byte) []byte {
	const start, head, tail = len("footwork recording\r\n\x00\n\x01"), 5, 4
	file = slices.Clone(file)
	for rest := file[min(start, len(file)):]; len(rest) >= head; {
		end := head + int64(binary.LittleEndian.Uint32(rest[1:]))
		if end+tail > int64(len(rest)) {
			break
		}
		binary.LittleEndian.PutUint32(rest[end:], crc32.ChecksumIEEE(rest[:end]))
		rest = rest[end+tail:]
	}
	return file
}

func FuzzRecording(f *testing.F) {
	file, ends, _ := recordEventful(f, replay.RecordOptions{})
	f.Add(file, false)
	f.Add(file[:ends[2]], true)
	f.Add(slices.Concat(file[:ends[1]], file[ends[10]:ends[11]], file[ends[50]:ends[51]]), true)
	f.Add(append(file[:ends[0]:ends[0]], 'T', 0xff, 0xff, 0xff, 0x3f, 1), false)
	f.Fuzz(func(t *testing.T, data []byte, instead bool) {
		options := byPlace()
		if instead {
			options.Instead = always(cmc)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		p, err := replay.Open(bytes.NewReader(resealed(data)), options)
		for ; err == nil; err = p.Step() {
			p.Recorded(1)
		}
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 500_000+2000*uint64(len(data)) {
			t.Fatalf("a file of %d bytes allocated %d", len(data), used)
		}
	})
}
