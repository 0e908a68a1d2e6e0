package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// screen is the arena from above. A cell is 50 cm wide and 100 cm tall.
type screen [18][56]rune

func (s *screen) put(at mgl64.Vec3, r rune) {
	if row, column := math.Floor(9-at.Y()/100), math.Floor(28+at.X()/50); row >= 0 && row < 18 && column >= 0 && column < 56 {
		s[int(row)][int(column)] = r
	}
}

// draw returns the lines to show: pieces by their height, tracers, and fighters by their initials.
func (p *player) draw() (lines []string) {
	var s screen
	for id, piece := range p.World().Pieces(0) {
		pose, _ := p.BodyPose(id)
		low, high := pose.Apply(piece.Mesh.Bounds().Min), pose.Apply(piece.Mesh.Bounds().Max)
		for x := low.X + 25; x < high.X; x += 50 {
			for y := low.Y + 50; y < high.Y; y += 100 {
				s.put(mgl64.Vec3{x, y, 0}, []rune("·░▒▓█")[int(geom.Clamp(math.Ceil(high.Z/65), 0, 4))])
			}
		}
	}
	for shot := range p.shots {
		for i := range 30 {
			s.put(shot.From.Add(shot.To.Sub(shot.From).Mul(float64(i)/30)), '*')
		}
	}
	for _, other := range p.Others() {
		s.put(other.Pose.Position, p.initial(other.ID))
	}
	s.put(p.Pose().Position, '@')
	for _, row := range s {
		lines = append(lines, strings.ReplaceAll(string(row[:]), "\x00", " "))
	}
	status := map[bool]string{false: "connecting… "}[p.Connected()]
	for _, score := range p.scores {
		status += fmt.Sprintf("%s %d   ", score.Name, score.Points)
	}
	return append(lines, status+p.chat)
}

func (p *player) initial(id mover.ID) rune {
	if i := slices.IndexFunc(p.scores, func(s score) bool { return s.ID == id }); i >= 0 {
		return []rune(p.scores[i].Name + "?")[0]
	}
	return '?'
}
