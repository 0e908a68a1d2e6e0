package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"

	"github.com/footwork-go/footwork/mover/geom"
)

// peer is a command that reads its work from standard input, and writes its answers to standard output.
// Both are plain numbers in the machine's byte order, with lengths in metres and Y up.
type peer []string

func toPeer(v geom.Vec3) [3]float32 {
	return [3]float32{float32(v.X / 100), float32(v.Z / 100), float32(-v.Y / 100)}
}

func poseToPeer(position geom.Vec3, q geom.Quat) [7]float32 {
	p := toPeer(position)
	return [...]float32{p[0], p[1], p[2], float32(q.X), float32(q.Z), float32(-q.Y), float32(q.W)}
}

func trianglesToPeer(triangles []geom.Triangle) (corners [][3]float32) {
	for _, t := range triangles {
		corners = append(corners, toPeer(t[0]), toPeer(t[1]), toPeer(t[2]))
	}
	return corners
}

// output runs a command, and returns what it has printed.
func output(input []byte, command ...string) ([]byte, error) {
	child := exec.Command(command[0], command[1:]...) //nolint:gosec // the user's own tools, and what they have just built
	child.Stdin, child.Stderr = bytes.NewReader(input), os.Stderr
	printed, err := child.Output()
	if err != nil {
		return nil, fmt.Errorf("running %s: %w", command[0], err)
	}
	return printed, nil
}

func (p peer) call(work []any, answers ...any) (err error) {
	var data []byte
	for _, part := range work {
		if data, err = binary.Append(data, binary.NativeEndian, part); err != nil {
			return err
		}
	}
	if data, err = output(data, p...); err != nil {
		return err
	}
	out := bytes.NewReader(data)
	for _, answer := range answers {
		if err := binary.Read(out, binary.NativeEndian, answer); err != nil {
			return fmt.Errorf("reading the peer's figures: %w", err)
		}
	}
	return nil
}

// forPeer lays the work out as jolt/crowd.cpp and wasm/crowd.js read it.
func (w *workload) forPeer() ([]any, error) {
	var spawns [][3]float32
	for _, spawn := range w.spawns {
		spawns = append(spawns, toPeer(spawn))
	}
	inputs := make([]input, len(w.inputs))
	for i, in := range w.inputs {
		inputs[i] = input{in.X, -in.Y, in.Jump}
	}
	var boxes [][3]float32
	for _, b := range platformBoxes() {
		boxes = append(boxes, toPeer(b.Min), toPeer(b.Max))
	}
	poses, err := w.platformPoses()
	flag := map[bool]int{true: 1}
	var counts []uint32
	for _, n := range []int{len(w.triangles), len(w.spawns), w.ticks(), w.warmUp(), flag[w.shape == box], flag[w.collides], len(w.platforms), len(boxes) / 2} {
		counts = append(counts, uint32(n))
	}
	return []any{
		counts,
		[]float32{1.0 / tickRate, radius / 100.0, halfHeight / 100.0, speed / 100.0, jumpSpeed / 100.0, gravity / 100.0, stepHeight / 100.0, slope, float32(w.lowest / 100)},
		trianglesToPeer(w.triangles), spawns, inputs, boxes, poses,
	}, err
}

// run has the peer move a crowd.
func (p peer) run(w *workload) (result, error) {
	var figures struct{ Build, LevelBytes, CrowdBytes, Ticks float64 }
	samples := make([]sample, len(w.inputs))
	work, err := w.forPeer()
	if err == nil {
		err = p.call(work, &figures, samples)
	}
	for i, s := range samples {
		samples[i] = sample{100 * s.X, -100 * s.Z, 100 * s.Y, s.Flags}
	}
	return result{
		build: figures.Build, levelBytes: figures.LevelBytes, bytesEach: figures.CrowdBytes / float64(len(w.spawns)),
		cpu: figures.Ticks / w.timed(), samples: samples,
	}, err
}
