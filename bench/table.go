package main

import (
	"fmt"
	"io"
	"strings"
)

// row writes a line of a Markdown table, and the rule under it if it is the head.
func row(out io.Writer, head bool, format string, cells ...any) {
	text := "| " + fmt.Sprintf(format, cells...) + " |\n"
	if head {
		text = "\n" + text + strings.Repeat("|---", strings.Count(text, "|")-1) + "|\n"
	}
	_, _ = io.WriteString(out, text) // there is nowhere to report a closed terminal
}

// outcome is how fast a side was, and what its crowd did.
type outcome struct {
	result
	behaviour
}

// outcomes are the sides of a row, with Footwork first.
type outcomes []outcome

func (w *workload) judge(results ...result) (sides outcomes) {
	for _, r := range results {
		sides = append(sides, outcome{r, w.checkBehaviour(r.samples)})
	}
	return sides
}

// cell gives one figure of every side.
func (sides outcomes) cell(format string, figure func(outcome) float64) string {
	var figures []string
	for _, side := range sides {
		figures = append(figures, fmt.Sprintf(format, figure(side)))
	}
	return strings.Join(figures, " / ")
}

const behaviourHeads = "Mean cm/s | Grounded, % | Tunnelled"

func (sides outcomes) behaviourCells() string {
	return sides.cell("%.0f", func(o outcome) float64 { return o.speed }) + " | " +
		sides.cell("%.0f", func(o outcome) float64 { return 100 * o.grounded }) + " | " +
		sides.cell("%.0f", func(o outcome) float64 { return float64(o.tunnelled) })
}

// check returns why the named row cannot be trusted.
func (sides outcomes) check(name string) error {
	for _, side := range sides {
		if err := sides[0].sameWorkAs(side.behaviour); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
