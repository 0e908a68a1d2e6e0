package check

import (
	"fmt"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
)

type mark struct {
	File      string   `json:"file"`
	Role      string   `json:"role"`
	Rule      string   `json:"rule"`
	Nodes     []string `json:"nodes"`
	Triangles int      `json:"triangles"`
}

type place struct {
	Name     string     `json:"name"`
	Position [3]float64 `json:"position"`
	Yaw      float64    `json:"yaw"`
}

func (f *fileReport) addLevel(l *defs.Level) {
	f.loaded = l
	for _, m := range l.Marks {
		f.Marks = append(f.Marks, mark(m))
	}
	for _, p := range l.Places {
		f.Places = append(f.Places, place{p.Name, p.Spawn.Position, p.Spawn.Yaw})
	}
}

// describeLevel returns a line for each rule of a level's mesh files, and one for its start. It is empty if there is no such file.
func (f *fileReport) describeLevel() string {
	if len(f.Marks) == 0 {
		return ""
	}
	var text strings.Builder
	file := f.Marks[0].File
	for i, m := range f.Marks {
		if f.Kind == defs.KindLevel && (i == 0 || m.File != file) {
			file = m.File
			fmt.Fprintf(&text, "\n      in %s:", textfmt.Sanitize(file))
		}
		fmt.Fprintf(&text, "\n      %-9s  %s: %s in %s", m.Role, m.Rule, textfmt.Count(m.Triangles, "triangle"), textfmt.Some(m.Nodes))
	}
	start := f.Places[0]
	fmt.Fprintf(&text, "\n      %-9s  at %s", "start", textfmt.Value(geom.FromMGL(start.Position)))
	if len(f.Places) > 1 {
		fmt.Fprintf(&text, ", of %s", textfmt.Count(len(f.Places), "place"))
	}
	return text.String()
}
