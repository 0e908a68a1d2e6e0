package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// crowdCase is a kind of work in the table beside Jolt.
type crowdCase struct {
	name, shape         string
	collides, platforms bool
}

func crowdCases() []crowdCase {
	return []crowdCase{
		{name: "capsules", shape: capsule},
		{name: "colliding", shape: capsule, collides: true},
		{name: "platforms", shape: capsule, platforms: true},
		{name: "boxes", shape: box},
	}
}

// comparison prints the table of Footwork beside Jolt.
type comparison struct {
	*options
	out      io.Writer
	jolt     peer // nil for our side alone
	portable portable
	levels   bytes.Buffer // the rows of the table that follows
	problems error
}

// compare fails if the figures cannot be trusted.
func (o *options) compare(out io.Writer) (err error) {
	c := comparison{options: o, out: out}
	if o.Only != "footwork" {
		if c.jolt, err = compileJolt(o.Jolt, o.dir, "crowd"); err != nil {
			return err
		}
	}
	if slices.Contains(o.Cases, "portable") {
		if c.portable, err = buildPortable(o.dir); err != nil {
			return err
		}
	}
	row(out, true, "Mesh | Crowd | Footwork, µs | Jolt, µs | Times Jolt's speed | kB each | %s | Allocations", behaviourHeads)
	for _, mesh := range o.Meshes {
		l, err := o.loadLevel(mesh)
		if err != nil {
			return err
		}
		for _, kind := range crowdCases() {
			if err := c.measure(mesh, l, kind); err != nil {
				return err
			}
		}
	}
	if c.levels.Len() > 0 {
		row(out, true, "Mesh | Triangles | Build, CPU ms | MB")
		_, err = c.levels.WriteTo(out)
	}
	return errors.Join(c.problems, err)
}

func (o *options) workloadOf(mesh string, l *level, kind crowdCase) (*workload, error) {
	ticks := o.Ticks
	if kind.name != "capsules" {
		ticks = (ticks + 1) / 2
	}
	var allowed func(geom.Vec3) bool
	if kind.collides && mesh == "terrain" {
		allowed = within(terrainSquares/2, math.Sqrt(float64(areaEach*o.Characters)))
	}
	w, err := l.crowd(kind.shape, o.Characters, ticks, allowed)
	if err != nil {
		return nil, err
	}
	if w.collides = kind.collides; kind.platforms {
		err = w.addPlatforms()
	}
	return w, err
}

// measure prints the row of one kind of work. The portable path has the work of the plain capsules, and shares their runs of Jolt.
func (c *comparison) measure(mesh string, l *level, kind crowdCase) error {
	var names []string
	var sides []func(*workload) (result, error)
	if slices.Contains(c.Cases, kind.name) {
		names, sides = append(names, kind.name), append(sides, footwork{}.run)
	}
	if kind.name == "capsules" && c.portable != "" {
		names, sides = append(names, "portable"), append(sides, c.portable.run)
	}
	if len(names) == 0 {
		return nil
	}
	if c.jolt != nil {
		sides = append(sides, c.jolt.run)
	}
	w, err := c.workloadOf(mesh, l, kind)
	if err != nil {
		return err
	}
	results, err := c.interleave(w.trials(sides...)...)
	if err != nil {
		return err
	}
	theirs := w.judge(results[len(names):]...)
	for i, name := range names {
		c.report(mesh, name, w, append(w.judge(results[i]), theirs...))
	}
	return nil
}

// report prints a row from our side, and Jolt's if there is one.
func (c *comparison) report(mesh, name string, w *workload, sides outcomes) {
	ours, time, ratio := sides[0], "", ""
	if len(sides) > 1 {
		time, ratio = sides[1].microseconds(), fmt.Sprintf("%.1f", sides[1].cpu/ours.cpu)
	}
	row(c.out, false, "%s | %s | %s | %s | %s | %s | %s | %.0f", mesh, name, ours.microseconds(), time, ratio,
		sides.cell("%.1f", func(o outcome) float64 { return o.bytesEach / 1e3 }), sides.behaviourCells(), ours.allocations)
	if name == "capsules" {
		row(&c.levels, false, "%s | %d | %s | %s", mesh, len(w.triangles),
			sides.cell("%.0f", func(o outcome) float64 { return o.build * 1e3 }), sides.cell("%.1f", func(o outcome) float64 { return o.levelBytes / 1e6 }))
	}
	c.problems = errors.Join(c.problems, sides.check(mesh+", "+name))
}
