package main

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const platformHalf, platformRise, ridersEach = 600, 100, 10 // cm, cm and characters

// platformBoxes returns a floor, and four walls that nobody can jump over.
func platformBoxes() []geom.Box {
	const in, out, high = platformHalf, platformHalf + 50, 250
	return []geom.Box{
		{Min: geom.V(-out, -out, -50), Max: geom.V(out, out, 0)},
		{Min: geom.V(-out, -out, 0), Max: geom.V(-in, out, high)}, {Min: geom.V(in, -out, 0), Max: geom.V(out, out, high)},
		{Min: geom.V(-in, -out, 0), Max: geom.V(in, -in, high)}, {Min: geom.V(-in, in, 0), Max: geom.V(in, out, high)},
	}
}

// addPlatforms moves the first half of the crowd onto platforms over the level, which sway, rise and turn.
func (w *workload) addPlatforms() error {
	var triangles []geom.Triangle
	for _, b := range platformBoxes() {
		part := world.BoxMesh(b)
		for i := range part.Len() {
			triangles = append(triangles, part.Triangle(i))
		}
	}
	mesh, err := world.NewMesh(triangles, nil)
	count := (len(w.spawns)/2 + ridersEach - 1) / ridersEach
	side := int(math.Ceil(math.Sqrt(float64(count))))
	for i := range count {
		at := geom.V(float64(i%side), float64(i/side), 0).Scale(5 * platformHalf).Add(geom.V(0, 0, w.highest+1000))
		motion := world.Motion{Sway: geom.V(200, 0, platformRise), Period: float64(6 + i%5), Spin: 10}
		w.platforms = append(w.platforms, world.Piece{Mesh: mesh, Pose: geom.Pose{Position: at}, Motion: motion})
	}
	for i := range len(w.spawns) / 2 {
		w.spawns[i] = w.platforms[i/ridersEach].Pose.Position.Add(geom.V(float64(i%ridersEach-ridersEach/2)*2.5*radius, 0, halfHeight+25))
	}
	return err
}

// rides says whether a character begins on a platform.
func (w *workload) rides(i int) bool { return len(w.platforms) > 0 && i < len(w.spawns)/2 }

// platformPoses returns every platform's pose at the start, and after each tick.
func (w *workload) platformPoses() (poses [][7]float32, err error) {
	alone, err := world.New(w.platforms...)
	for tick := 0; tick <= w.ticks() && err == nil; tick++ {
		for id := range alone.PieceIDs(0) {
			pose, _ := alone.PoseAt(id, world.Time(tick)*world.Second/tickRate)
			poses = append(poses, poseToPeer(pose.Position, pose.Rotation))
		}
	}
	return poses, err
}
