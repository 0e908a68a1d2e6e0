package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/nav"
)

const terrainSquares = 500

// setText extends a built-in set so that it follows its input at once, as Jolt's characters do. None of them turns.
func setText(base, shape string, collides bool) string {
	text := fmt.Sprintf(`version: 1
extends: %s
settings:
  max_acceleration: 100000
  air_control: 1
  orient_rotation_to_movement: false
  max_walk_speed: %d
  jump_z_velocity: %d
  max_step_height: %d
  walkable_floor_angle: %d
  collides_with_characters: %t
`, base, speed, jumpSpeed, stepHeight, slope, collides)
	if shape == box {
		text += fmt.Sprintf("shape: {box: {length: %d, width: %[1]d, height: %d}}\n", 2*radius, 2*halfHeight)
	}
	return text
}

func loadSet(text string) (*mover.Set, error) {
	return defs.Loader{FS: fstest.MapFS{"set.yaml": {Data: []byte(text)}}}.LoadSet("set.yaml")
}

func (o *options) loadLevel(name string) (*level, error) {
	if name == "terrain" {
		return newLevel(terrain(terrainSquares))
	}
	if o.Levels == "" {
		return nil, errors.New("name the folder of dungeon.obj and undulating.obj with --levels; they are in Recast Navigation's RecastDemo/Bin/Meshes. " +
			"Or do without them: --only jolt --meshes terrain")
	}
	loaded, err := defs.LoadLevel(filepath.Join(o.Levels, name))
	if err != nil {
		return nil, err
	}
	return newLevel(nav.Solids(loaded.NewWorld()))
}

// loadWorkload returns the usual crowd of capsules on a level.
func (o *options) loadWorkload(name string) (*workload, error) {
	l, err := o.loadLevel(name)
	if err != nil {
		return nil, err
	}
	return l.crowd(capsule, o.Characters, o.Ticks, nil)
}
