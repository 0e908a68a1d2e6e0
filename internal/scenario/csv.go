package scenario

import (
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

var csvColumns = []string{
	"character", "tick", "time", "mode", "position.x", "position.y", "position.z", "velocity.x", "velocity.y", "velocity.z",
	"yaw", "grounded", "half_height", "events", "hash", "rotation.x", "rotation.y", "rotation.z", "rotation.w",
}

// CSV starts a trace for spreadsheets. After the usual columns comes one for each
// variable of any character in the first tick, or three for a vector. Rigid bodies
// that have names get rows too, in the mode body or sleeping_body.
func CSV(w io.Writer) Trace {
	out := csv.NewWriter(w)
	var vars []string
	started := false
	return func(rows []*Row) error {
		if !started {
			for _, row := range rows {
				vars = slices.AppendSeq(vars, maps.Keys(varCells(row)))
			}
			slices.Sort(vars)
			vars, started = slices.Compact(vars), true
			_ = out.Write(slices.Concat(csvColumns, vars)) // an error is kept for the end
		}
		for _, row := range rows {
			cells, values := fixedCells(row), varCells(row)
			for _, name := range vars {
				cells = append(cells, values[name])
			}
			_ = out.Write(cells)
		}
		for _, row := range rows {
			for _, b := range row.Named {
				_ = out.Write(append(bodyCells(row, b), make([]string, len(vars))...))
			}
		}
		out.Flush()
		return out.Error()
	}
}

func fixedCells(row *Row) []string {
	events := make([]string, len(row.Events))
	for i, e := range row.Events {
		if events[i] = string(e.Kind); e.Name != "" {
			events[i] += ":" + e.Name
		}
	}
	p, v, q := row.Position, row.Velocity, row.Rotation
	return []string{
		cell(row.Character), strconv.FormatInt(row.Tick, 10), cell(row.Time), cell(string(row.Mode)),
		cell(p[0]), cell(p[1]), cell(p[2]), cell(v[0]), cell(v[1]), cell(v[2]),
		cell(row.Yaw), cell(row.Grounded), cell(row.HalfHeight), cell(strings.Join(events, " ")), row.Hash,
		cell(q[0]), cell(q[1]), cell(q[2]), cell(q[3]),
	}
}

func bodyCells(first *Row, b Body) []string {
	row := Row{Character: b.Name, Tick: first.Tick, Time: first.Time, Mode: "body", Position: b.Position, Velocity: b.Velocity, Yaw: b.Yaw, Rotation: b.Rotation}
	if b.Asleep {
		row.Mode = "sleeping_body"
	}
	cells := fixedCells(&row)
	cells[slices.Index(csvColumns, "grounded")], cells[slices.Index(csvColumns, "half_height")] = "", ""
	return cells
}

func varCells(row *Row) map[string]string {
	cells := map[string]string{}
	for name, value := range row.Vars {
		if v, ok := value.([3]float64); ok {
			for i, axis := range []string{".x", ".y", ".z"} {
				cells["vars."+name+axis] = cell(v[i])
			}
		} else {
			cells["vars."+name] = cell(value)
		}
	}
	return cells
}

// cell writes a value. Text that a spreadsheet would run as a formula gets an apostrophe.
func cell(value any) string {
	switch v := value.(type) {
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	}
	text, _ := value.(string)
	if start := strings.TrimLeft(text, " \t\r\n"); start != "" && strings.ContainsAny(start[:1], "=+-@") {
		return "'" + text
	}
	return text
}
