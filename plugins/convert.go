package plugins

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/plugins/internal/bridge"
	"github.com/footwork-go/footwork/plugins/internal/pb"
)

// kinds is in the order of pb.Kind.
var kinds = []param.Kind{"", param.KindNumber, param.KindBool, param.KindVector, param.KindText, param.KindMode}

func kindToProto(kind param.Kind) pb.Kind { return pb.Kind(slices.Index(kinds, kind)) }

func kindFromProto(kind pb.Kind) param.Kind {
	if kind < 0 || int(kind) >= len(kinds) {
		return ""
	}
	return kinds[kind]
}

func vecToProto(v geom.Vec3) *pb.Vector   { return &pb.Vector{X: v.X, Y: v.Y, Z: v.Z} }
func vecFromProto(v *pb.Vector) geom.Vec3 { return geom.V(v.GetX(), v.GetY(), v.GetZ()) }

func modeToProto(d *bridge.Description) *pb.Mode {
	mode := &pb.Mode{
		Name: d.Name, Help: d.Help, Version: d.Version, Readings: d.Readings, Rotates: d.Rotates,
		MovesBy: string(d.MovesBy), OnLand: string(d.OnLand), OnFall: string(d.OnFall),
	}
	for _, p := range d.Params {
		mode.Parameters = append(mode.Parameters, &pb.Parameter{
			Name: p.Name, Kind: kindToProto(p.Kind), Help: p.Help, Unit: p.Unit, DefaultValue: p.Default, Min: &p.Min, Max: &p.Max, Choices: p.Choices,
		})
	}
	for _, m := range d.Memory {
		mode.Memory = append(mode.Memory, &pb.Memory{Name: m.Name, Kind: kindToProto(m.Kind), Variable: m.Variable})
	}
	for _, p := range d.Probes {
		mode.Probes = append(mode.Probes, &pb.Probe{Name: p.Name, Toward: p.Toward, Reach: p.Reach, Ray: p.Ray, Tag: p.Tag, Nearest: p.Nearest, When: p.When})
	}
	return mode
}

func descriptionsFromProto(description *pb.Description) (modes []bridge.Description) {
	for _, mode := range description.Modes {
		d := bridge.Description{
			Name: mode.Name, Help: mode.Help, Version: mode.Version, Readings: mode.Readings, Rotates: mode.Rotates,
			MovesBy: motion.Executor(mode.MovesBy), OnLand: mover.ModeName(mode.OnLand), OnFall: mover.ModeName(mode.OnFall),
		}
		for _, p := range mode.Parameters {
			d.Params = append(d.Params, param.Param{
				Name: p.Name, Kind: kindFromProto(p.Kind), Help: p.Help, Unit: p.Unit, Default: p.DefaultValue,
				Min: bound(p.Min, -1), Max: bound(p.Max, 1), Choices: p.Choices,
			})
		}
		for _, m := range mode.Memory {
			d.Memory = append(d.Memory, bridge.Memory{Name: m.Name, Kind: kindFromProto(m.Kind), Variable: m.Variable})
		}
		for _, p := range mode.Probes {
			d.Probes = append(d.Probes, bridge.Probe{Name: p.Name, Toward: p.Toward, Reach: p.Reach, Ray: p.Ray, Tag: p.Tag, Nearest: p.Nearest, When: p.When})
		}
		modes = append(modes, d)
	}
	return modes
}

func bound(given *float64, side int) float64 {
	if given == nil {
		return math.Inf(side)
	}
	return *given
}

func roundToProto(round *bridge.Round) *pb.Round {
	out := &pb.Round{Rows: round.Rows}
	for _, b := range round.Batches {
		out.Batches = append(out.Batches, &pb.Batch{Mode: uint32(b.Mode.Index), Count: uint32(b.Count), Texts: b.Texts})
	}
	return out
}

func notesToProto(notes []bridge.Note) (out []*pb.Note) {
	for _, n := range notes {
		note := &pb.Note{Row: uint32(n.Row), NextMode: string(n.NextMode), Event: n.Event, Value: n.Value, Fault: n.Fault}
		if n.Event != "" {
			note.Point = vecToProto(n.Point)
		}
		if !n.Spin.IsZero() {
			note.Spin = vecToProto(n.Spin)
		}
		if n.Tilts {
			note.Tilt = &pb.Tilt{Pitch: n.Pitch, Roll: n.Roll}
		}
		out = append(out, note)
	}
	return out
}

func appendNotes(to []bridge.Note, notes []*pb.Note) []bridge.Note {
	for _, n := range notes {
		to = append(to, bridge.Note{
			Row: int(n.Row), NextMode: mover.ModeName(n.NextMode), Event: n.Event, Value: n.Value, Point: vecFromProto(n.Point), Fault: n.Fault,
			Spin: vecFromProto(n.Spin), Tilts: n.Tilt != nil, Pitch: n.Tilt.GetPitch(), Roll: n.Tilt.GetRoll(),
		})
	}
	return to
}
