package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
)

// clip says what root motion an animation gives.
type clip struct {
	File    string     `json:"file"`
	Name    string     `json:"name"`
	Node    string     `json:"node"`
	Seconds float64    `json:"seconds"`
	Offset  [3]float64 `json:"offset"` // at its end: forward, left and up, in cm
	Yaw     float64    `json:"yaw"`
	Length  float64    `json:"length"` // of the path, in cm
	Error   string     `json:"error,omitzero"`
}

func (f *fileReport) addClips(clips []defs.Clip) {
	for _, read := range clips {
		c := clip{File: read.File, Name: read.Name, Node: read.Node}
		if read.Err != nil {
			c.Error = read.Err.Error()
		}
		for i, key := range read.Path {
			c.Length += key.Offset.Distance(read.Path[max(i-1, 0)].Offset)
			c.Seconds, c.Offset, c.Yaw = key.At, key.Offset.MGL(), key.Yaw
		}
		if !slices.Contains(f.Clips, c) {
			f.Clips = append(f.Clips, c)
		}
	}
}

func (c clip) String() string {
	if c.Error != "" {
		return "no root motion from " + textfmt.Sanitize(c.Error)
	}
	const least = 0.05 // cm or degrees: what would be printed as 0
	var moves []string
	add := func(x float64, positive, negative string) {
		if x < 0 {
			positive = negative
		}
		if math.Abs(x) >= least {
			moves = append(moves, textfmt.Number(math.Abs(x), 1)+positive)
		}
	}
	add(c.Offset[0], " cm forward", " cm back")
	add(c.Offset[1], " cm left", " cm right")
	add(c.Offset[2], " cm up", " cm down")
	if len(moves) == 0 && c.Length >= 1 {
		add(c.Length, " cm and back to its start", "")
	}
	if add(c.Yaw, "° to the left", "° to the right"); len(moves) == 0 {
		moves = []string{"in place"}
	}
	return fmt.Sprintf("clip %.80q follows %.80q for %s s: %s", c.Name, c.Node, textfmt.Number(c.Seconds, 2), strings.Join(moves, ", "))
}
