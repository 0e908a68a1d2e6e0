package main

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/footwork-go/footwork/mover/geom"
)

//go:embed jolt
var joltSources embed.FS

// joltFlags are those that the library was built with, as its JoltConfig.cmake lists them. It refuses to start with others.
const joltFlags = `-std=c++17 -O3 -pthread -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfpmath=sse -ffp-contract=off
	-DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM
	-DJPH_USE_AVX2 -DJPH_USE_AVX -DJPH_USE_SSE4_1 -DJPH_USE_SSE4_2 -DJPH_USE_LZCNT -DJPH_USE_TZCNT -DJPH_USE_F16C`

// jolt is the path of the compiled peer.
type jolt string

// compileJolt builds a peer in dir, against the Jolt that is installed under prefix.
func compileJolt(prefix, dir, name string) (jolt, error) {
	if _, err := os.Stat(filepath.Join(prefix, "include", "Jolt", "Jolt.h")); prefix == "" || err != nil {
		return "", fmt.Errorf("there is no Jolt in %q. Install one and name its folder with --jolt or FOOTWORK_JOLT:\n\n"+
			"\tmicromamba create -p ~/jolt -c conda-forge jolt-physics=5.5.0\n\tgo run ./bench --jolt ~/jolt\n\n"+
			"Or do without it: go run ./bench --only scaling", prefix)
	}
	sources := filepath.Join(dir, name+"-sources")
	if err := os.CopyFS(sources, joltSources); err != nil {
		return "", err
	}
	program, lib := filepath.Join(dir, name), filepath.Join(prefix, "lib")
	args := append(strings.Fields(joltFlags), "-I", filepath.Join(prefix, "include"), filepath.Join(sources, "jolt", name+".cpp"), "-o", program, "-L", lib, "-Wl,-rpath,"+lib, "-lJolt")
	compiler := exec.Command(cmp.Or(os.Getenv("CXX"), "c++"), args...) //nolint:gosec // the user's own compiler
	compiler.Stderr = os.Stderr
	if err := compiler.Run(); err != nil {
		return "", fmt.Errorf("compiling the peer: %w", err)
	}
	return jolt(program), nil
}

// toJolt converts to metres with Y up.
func toJolt(v geom.Vec3) [3]float32 {
	return [3]float32{float32(v.X / 100), float32(v.Z / 100), float32(-v.Y / 100)}
}

func (w *workload) forJolt() []any {
	var points [][3]float32
	for _, t := range w.triangles {
		points = append(points, toJolt(t[0]), toJolt(t[1]), toJolt(t[2]))
	}
	for _, spawn := range w.spawns {
		points = append(points, toJolt(spawn))
	}
	inputs := make([]input, len(w.inputs))
	for i, in := range w.inputs {
		inputs[i] = input{in.X, -in.Y, in.Jump}
	}
	var isBox uint32
	if w.shape == box {
		isBox = 1
	}
	return []any{
		[]uint32{uint32(len(w.triangles)), uint32(len(w.spawns)), uint32(len(w.inputs) / len(w.spawns)), isBox},
		[]float32{1.0 / tickRate, radius / 100.0, halfHeight / 100.0, speed / 100.0, jumpSpeed / 100.0, gravity / 100.0, stepHeight / 100.0, slope, float32(w.lowest / 100)},
		points, inputs,
	}
}

// call runs the peer on some work, and reads its answers.
func (j jolt) call(work []any, answers ...any) (err error) {
	var data []byte
	for _, part := range work {
		if data, err = binary.Append(data, binary.NativeEndian, part); err != nil {
			return err
		}
	}
	peer := exec.Command(string(j)) //nolint:gosec // compileJolt has just made it
	peer.Stdin, peer.Stderr = bytes.NewReader(data), os.Stderr
	if data, err = peer.Output(); err != nil {
		return fmt.Errorf("running the peer: %w", err)
	}
	out := bytes.NewReader(data)
	for _, answer := range answers {
		if err := binary.Read(out, binary.NativeEndian, answer); err != nil {
			return fmt.Errorf("reading the peer's figures: %w", err)
		}
	}
	return nil
}

func (j jolt) run(w *workload) (result, error) {
	var figures struct{ Build, Bytes, Ticks float64 }
	samples := make([]sample, len(w.inputs))
	if err := j.call(w.forJolt(), &figures, samples); err != nil {
		return result{}, err
	}
	for i, s := range samples {
		samples[i] = sample{100 * s.X, -100 * s.Z, 100 * s.Y, s.Flags}
	}
	return result{build: figures.Build, bytes: figures.Bytes, cpu: figures.Ticks / float64(len(samples)), samples: samples}, nil
}
