package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// prepareWasm builds the npm package, installs its peers if they are missing, and returns the script that runs them.
func prepareWasm() (string, error) {
	printed, err := output(nil, "go", "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return "", err
	}
	root := string(bytes.TrimSpace(printed))
	folder := filepath.Join(root, "bench", "wasm")
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil {
		if _, err := output(nil, "npm", "ci", "--silent", "--prefix", folder); err != nil {
			return "", err
		}
	}
	_, err = output(nil, "node", filepath.Join(root, "bindings", "js", "build", "build.js"))
	return filepath.Join(folder, "crowd.js"), err
}

// wasm prints the table of the npm package beside its peers, under Node.
func (o *options) wasm(out io.Writer) error {
	script, err := prepareWasm()
	if err != nil {
		return err
	}
	ours, rapier := peer{"node", script, "footwork", setText("cmc", capsule, false)}, peer{"node", script, "rapier"}
	jolt, joltSIMD := peer{"node", script, "jolt", "wasm"}, peer{"node", script, "jolt", "wasm-multithread"}
	row(out, true, "Mesh | Footwork, µs | jolt-physics, µs | With SIMD, µs | Rapier, µs | Times each peer's speed | %s", behaviourHeads)
	var problems error
	for _, mesh := range o.Meshes {
		l, err := o.loadLevel(mesh)
		if err != nil {
			return err
		}
		w, err := l.crowd(capsule, o.Characters, (o.Ticks+3)/4, nil)
		if err != nil {
			return err
		}
		r, err := o.interleave(w.trials(ours.run, jolt.run, joltSIMD.run, rapier.run)...)
		if err != nil {
			return err
		}
		sides := w.judge(r...)
		row(out, false, "%s | %s | %s | %s | %s | %s | %s", mesh, r[0].microseconds(), r[1].microseconds(), r[2].microseconds(), r[3].microseconds(),
			sides[1:].cell("%.1f", func(peer outcome) float64 { return peer.cpu / r[0].cpu }), sides.behaviourCells())
		problems = errors.Join(problems, sides.check(mesh+", wasm"))
	}
	return problems
}
