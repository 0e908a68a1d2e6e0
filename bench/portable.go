package main

import (
	"bytes"
	"encoding/gob"
	"io"
	"path/filepath"

	"github.com/footwork-go/footwork/mover/geom"
)

// portable is the path of this program as built with the tag purego, which takes the path of CPUs that have no vector kernel.
type portable string

// portableWork and portableResult pass between the two programs.
type (
	portableWork struct {
		Triangles []geom.Triangle
		Lowest    float64
		Spawns    []geom.Vec3
		Inputs    []input
	}
	portableResult struct {
		CPU, BytesEach, Allocations float64
		Samples                     []sample
	}
)

func buildPortable(dir string) (portable, error) {
	program := filepath.Join(dir, "portable.exe")
	_, err := output(nil, "go", "build", "-buildvcs=false", "-tags", "purego", "-o", program, module+"/bench")
	return portable(program), err
}

// run has the child move a crowd of plain capsules.
func (p portable) run(w *workload) (result, error) {
	var work bytes.Buffer
	if err := gob.NewEncoder(&work).Encode(portableWork{w.triangles, w.lowest, w.spawns, w.inputs}); err != nil {
		return result{}, err
	}
	var r portableResult
	answer, err := output(work.Bytes(), string(p), "--child")
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(answer)).Decode(&r)
	}
	return result{cpu: r.CPU, bytesEach: r.BytesEach, allocations: r.Allocations, samples: r.Samples}, err
}

// runAsChild is the other end of [portable.run].
func runAsChild(in io.Reader, out io.Writer) error {
	var work portableWork
	if err := gob.NewDecoder(in).Decode(&work); err != nil {
		return err
	}
	r, err := footwork{}.run(&workload{level: &level{triangles: work.Triangles, lowest: work.Lowest}, shape: capsule, spawns: work.Spawns, inputs: work.Inputs})
	if err != nil {
		return err
	}
	return gob.NewEncoder(out).Encode(portableResult{r.cpu, r.bytesEach, r.allocations, r.samples})
}
