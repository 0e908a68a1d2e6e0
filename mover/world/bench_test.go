package world_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func terrain() []geom.Triangle {
	return sheet(500, func(x, y float64) geom.Vec3 {
		z := 6*math.Sin(0.04*x)*math.Cos(0.035*y) + 1.5*math.Sin(0.17*x+1)*math.Sin(0.13*y) + 0.25*math.Sin(0.7*x)*math.Cos(0.9*y)
		return geom.V(x, y, z).Scale(100)
	})
}

// sharedLevel reads the triangles of a Y-up OBJ file in metres.
func sharedLevel(b testing.TB, name string) (triangles []geom.Triangle) {
	dir := os.Getenv("FOOTWORK_SHARED")
	if dir == "" {
		b.Skip("FOOTWORK_SHARED is not set")
	}
	text, err := os.ReadFile(filepath.Join(dir, "levels", name))
	must(b, err)
	var vertices []geom.Vec3
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		if len(words) < 4 {
			continue
		}
		number := func(i int) float64 {
			n, err := strconv.ParseFloat(strings.Split(words[i], "/")[0], 64)
			must(b, err)
			return n
		}
		if words[0] == "v" {
			vertices = append(vertices, geom.V(number(1), -number(3), number(2)).Scale(100))
		}
		for i := 3; words[0] == "f" && i < len(words); i++ {
			triangles = append(triangles, geom.Triangle{vertices[int(number(1))-1], vertices[int(number(i-1))-1], vertices[int(number(i))-1]})
		}
	}
	return triangles
}

// walker makes the sweeps of a character that runs, slides along walls and jumps.
type walker struct {
	view                        world.View
	spawn, at, heading, footing geom.Vec3
	rise                        float64
}

const hover = 2.15

func spawnWalkers(w *world.World, triangles []geom.Triangle) []walker {
	d, walkers := newDice(1), make([]walker, 1000)
	var areas []float64
	total := 0.0
	for _, t := range triangles {
		if t.Normal().Z > 0.71 {
			total += t.Area()
		}
		areas = append(areas, total)
	}
	for i := range walkers {
		for k := &walkers[i]; k.at.IsZero() || len(viewOf(w, 0).Overlap(upright(k.at), nil)) > 0; {
			index, _ := slices.BinarySearch(areas, total*d.Float64())
			t := triangles[index]
			k.at = t[0].Lerp(t[1].Lerp(t[2], d.Float64()), math.Sqrt(d.Float64())).Add(geom.V(0, 0, 110))
			k.spawn = k.at
		}
	}
	return walkers
}

// step returns how many sweeps it made.
func (k *walker) step(floor float64) (sweeps int) {
	var hit world.Hit
	delta := k.heading
	if k.footing.IsZero() {
		k.rise -= 980.0 / 3600
		delta.Z = k.rise
	} else {
		delta.Z = -delta.Dot(k.footing) / k.footing.Z
	}
	for sweeps < 2 {
		if sweeps++; !k.view.Sweep(upright(k.at), delta, &hit) {
			k.at = k.at.Add(delta)
			break
		}
		k.at = k.at.AddScaled(delta, max(0, hit.Fraction-0.01))
		delta = delta.Scale(1 - hit.Fraction).Flatten(hit.Normal)
		if hit.Normal.Z > 0.7 {
			k.footing = hit.Normal
		}
	}
	if k.at.Z < floor {
		k.at, k.rise = k.spawn, 0
	}
	if k.footing.IsZero() {
		return sweeps
	}
	k.footing, k.rise = geom.Vec3{}, 0
	if k.view.Sweep(upright(k.at), geom.V(0, 0, -50), &hit) && hit.Normal.Z > 0.7 {
		k.at.Z += hover - 50*hit.Fraction
		k.footing = hit.Normal
	}
	return sweeps + 1
}

// BenchmarkCrowd gives the cost of collision for one character in one tick, among 1,000.
func BenchmarkCrowd(b *testing.B) {
	for _, name := range []string{"terrain", "undulating.obj", "dungeon.obj"} {
		b.Run(name, func(b *testing.B) {
			var triangles []geom.Triangle
			if name == "terrain" {
				triangles = terrain()
			} else {
				triangles = sharedLevel(b, name)
			}
			w := build(b, world.Piece{Mesh: mesh(b, triangles...)})
			walkers, d, floor := spawnWalkers(w, triangles), newDice(2), w.Bounds().Min.Z-500
			n, sweeps := 0, 0
			b.ReportAllocs()
			for ; b.Loop(); n++ {
				tick, i := n/len(walkers), n%len(walkers)
				k := &walkers[i]
				if tick == 0 || (tick+i)%60 == 0 {
					sin, cos := geom.SinCos(d.within(180))
					k.heading = geom.V(cos, sin, 0).Scale(10)
				}
				if (tick+i)%180 == 30 && !k.footing.IsZero() {
					k.footing, k.rise = geom.Vec3{}, 7
				}
				k.view.Reset(w, world.Time(tick)*world.Second/60)
				sweeps += k.step(floor)
			}
			b.ReportMetric(float64(sweeps)/float64(n), "sweeps/op")
		})
	}
}

func BenchmarkBuildTerrain(b *testing.B) {
	triangles := terrain()
	var m *world.Mesh
	for b.Loop() {
		m = mesh(b, triangles...)
	}
	b.ReportMetric(float64(m.Bytes())/1e6, "MB")
}

// BenchmarkPieces sweeps through a level of boxes, of which some move.
func BenchmarkPieces(b *testing.B) {
	for name, motion := range map[string]world.Motion{"still": {}, "scripted": {Sway: geom.V(200, 0, 0), Period: 3}, "posed": {Posed: true}} {
		b.Run(name, func(b *testing.B) {
			d := newDice(1)
			pieces := []world.Piece{solid(geom.V(-1e4, -1e4, -20), geom.V(1e4, 1e4, 0))}
			for i := range 550 {
				corner := geom.V(d.within(1e4), d.within(1e4), 0)
				if pieces = append(pieces, solid(corner, corner.Add(geom.V(300, 300, 100)))); i < 50 {
					pieces[i+1].Motion = motion
				}
			}
			w := build(b, pieces...)
			var v world.View
			var hit world.Hit
			for n := 0; b.Loop(); n++ {
				v.Reset(w, world.Time(n)*world.Second/60)
				c := upright(geom.V(float64(n%2000)*10-1e4, float64(n/2000%20)*1000-1e4, 88+hover))
				v.Sweep(c, geom.V(10, 0, 0), &hit)
				v.Sweep(c, geom.V(0, 0, -50), &hit)
			}
		})
	}
}

func BenchmarkLongRay(b *testing.B) {
	v, d := viewOf(build(b, world.Piece{Mesh: mesh(b, terrain()...)}), 0), newDice(1)
	var hit world.Hit
	for b.Loop() {
		v.Ray(geom.V(25000+d.within(2e4), 25000+d.within(2e4), 900), geom.V(d.within(2e4), d.within(2e4), -2000), &hit)
	}
}
