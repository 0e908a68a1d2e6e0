package replay_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"runtime/metrics"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/mover"
)

// withChecksums mends a file's checksums, so that a fuzzer's changes get past them.
func withChecksums(file []byte) []byte {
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
	short := slices.Concat(file[:ends[1]], file[ends[10]:ends[11]], file[ends[50]:ends[51]])
	f.Add(short, true)
	for i := 0; i < len(short) && os.Getenv("FOOTWORK_LONG") != ""; i++ { // a huge number at each byte
		changed := slices.Clone(short)
		copy(changed[i:], []byte{0xfe, 0xff, 0xff, 0x7f})
		f.Add(changed, false)
	}
	f.Add(append(file[:ends[0]:ends[0]], 'T', 0xff, 0xff, 0xff, 0x3f, 1), false)
	yard := recordYard(f, newYard(limp, mover.Options{}, props()...), yardTicks-45)
	f.Add(yard, false)
	f.Fuzz(func(t *testing.T, data []byte, instead bool) {
		options := byPlace()
		if instead {
			options.Instead = always(cmc)
		}
		allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(allocated)
		before := allocated[0].Value.Uint64()
		p, err := replay.Open(bytes.NewReader(withChecksums(data)), options)
		for ; err == nil; err = p.Step() {
			p.Recorded(1)
		}
		metrics.Read(allocated)
		const slack = 2 << 20 // for a Sim, and for small allocations, which are counted in batches
		if used := allocated[0].Value.Uint64() - before; used > slack+1000*uint64(len(data)) {
			t.Fatalf("a file of %d bytes allocated %d", len(data), used)
		}
	})
}
