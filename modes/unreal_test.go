package modes_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
)

// recording reads rows that were recorded from Unreal.
func recording(t *testing.T, name string) (rows []map[string]float64) {
	t.Helper()
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	file, err := os.Open(filepath.Join(shared, "unreal", name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := csv.NewReader(file).ReadAll()
	if err != nil || len(lines) < 2 {
		t.Fatalf("%d lines, %v", len(lines), err)
	}
	for _, line := range lines[1:] {
		row := map[string]float64{}
		for i, text := range line {
			if row[lines[0][i]], err = strconv.ParseFloat(text, 64); err != nil {
				t.Fatal(err)
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// lyra has the settings of the character whose velocities were recorded.
const lyra = `settings: {MaxWalkSpeed: %g, MaxAcceleration: 1200, MinAnalogWalkSpeed: 200, bUseSeparateBrakingFriction: true,
  BrakingFriction: 3, BrakingFrictionFactor: 1, BrakingDecelerationWalking: 1400, AirControl: 0.4, AirControlBoostMultiplier: 4,
  AirControlBoostVelocityThreshold: 50, MaxSimulationTimeStep: 0.2}`

func TestVelocitiesMatchUnreal(t *testing.T) {
	for name, spawn := range map[string]mover.Spawn{
		"cmc-ground-velocity.csv":  at(0, 0, standing),
		"cmc-falling-velocity.csv": {Position: mgl64.Vec3{0, 0, 9000}, Mode: mover.Falling},
	} {
		worst := 0.0
		for i, row := range recording(t, name) {
			speed, given := row["max_speed"]
			if !given {
				speed = 600
			}
			spawn.Velocity = mgl64.Vec3{row["vx"], row["vy"], row["vz"]}
			s := movertest.Start(t, cmc(t, fmt.Sprintf(lyra, speed)), 1/row["dt"], spawn, floor())
			s.Move(mgl64.Vec3{row["ax"] / 1200, row["ay"] / 1200, 0})
			off := s.Step().Velocity().Distance(v(row["out_vx"], row["out_vy"], row["out_vz"]))
			near(t, fmt.Sprintf("%s, row %d: error", name, i+1), off, 0, 0.001)
			worst = max(worst, off)
		}
		t.Logf("%s: worst error %.2g cm/s", name, worst)
	}
}

func TestARunAJumpAndALandingMatchUnreal(t *testing.T) {
	s := movertest.Start(t, cmc(t, "settings: {max_walk_speed: 375, max_acceleration: 2000}"), 60, at(0, 0, 90), floor())
	s.Move(mgl64.Vec3{0.65, 0, 0})
	worst := 0.0
	for _, row := range recording(t, "cmc-run-jump-land.csv") {
		for float64(s.Sim.Tick()) <= row["tick"] {
			s.Hold(mover.Jump, s.Sim.Tick() == 30)
			s.Step()
		}
		off := max(s.State().Position().Distance(v(row["x"], 0, 90+row["z"])), s.State().Velocity().Distance(v(row["vx"], 0, row["vz"])))
		if worst = max(worst, off); off > 0.001 || s.Grounded() != (row["grounded"] == 1) {
			t.Errorf("%s at %v, moving at %v; want %v", s.Mode(), s.Position(), s.Velocity(), row)
		}
	}
	t.Logf("worst error %.2g", worst)
}

func TestSmoothWalkingMatchesUnreal(t *testing.T) {
	set := cmc(t, `
settings: {max_walk_speed: 375, max_simulation_time_step: 0.2}
modes: {walking: {type: smooth_walking, acceleration: 800, deceleration: "length(input.move) > 0 ? 300 : 1000"}}`)
	var s *movertest.Scene
	var last map[string]float64
	worst := 0.0
	for _, row := range recording(t, "smooth-walk-start-stop.csv") {
		if last["row"]+1 != row["row"] {
			spawn := at(row["x"], 0, standing)
			spawn.Velocity = mgl64.Vec3{375 * row["input"], 0, 0}
			s = movertest.Start(t, set, 60, spawn, floor())
		} else {
			s.Move(mgl64.Vec3{row["input"], 0, 0})
			if err := s.Sim.Advance(mover.Seconds(row["t"] - last["t"])); err != nil {
				t.Fatal(err)
			}
		}
		near(t, fmt.Sprintf("x in row %g", row["row"]), s.Position().X(), row["x"], 0.2)
		last, worst = row, max(worst, s.Position().X()-row["x"], row["x"]-s.Position().X())
	}
	t.Logf("worst error %.2g cm", worst)
}
