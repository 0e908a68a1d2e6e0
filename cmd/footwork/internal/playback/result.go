package playback

import (
	"fmt"
	"strings"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
)

// Result is what a replay found.
type Result struct {
	Recording string  `json:"recording"`
	Set       string  `json:"set,omitzero"`
	Ticks     int64   `json:"ticks"`
	Seconds   float64 `json:"seconds"`
	Cut       bool    `json:"cut"`
	// Matches is nil on another set, where the states are not compared.
	Matches    *bool        `json:"matches,omitzero"`
	Mismatch   *Mismatch    `json:"mismatch,omitzero"`
	Characters []*Character `json:"characters"`

	byID map[mover.ID]*Character
}

// Character is where one character was last, and how far it strayed from the recording.
type Character struct {
	Name     string         `json:"name"`
	Mode     mover.ModeName `json:"mode"`
	Position [3]float64     `json:"position"`
	Hash     string         `json:"hash"`
	// The distances from the recorded position, in cm, are nil if that was not kept.
	FinalGap   *float64 `json:"final_gap,omitzero"`
	LargestGap *float64 `json:"largest_gap,omitzero"`

	hash uint64
}

// Mismatch is the first place at which the replay differs from the recording.
type Mismatch struct {
	Tick      int64  `json:"tick"`
	Character string `json:"character,omitzero"`
	Body      string `json:"body,omitzero"`
	Field     string `json:"field,omitzero"`
	Recorded  string `json:"recorded,omitzero"`
	Replayed  string `json:"replayed,omitzero"`
}

func (m *Mismatch) String() string {
	const causes = "a mode hides state, or Footwork or a plugin has changed since"
	if m.Field == "" {
		return fmt.Sprintf("tick %d: the states differ from the recorded ones; %s", m.Tick, causes)
	}
	if m.Body != "" {
		const bodyCauses = "it was recorded with another physics engine, or Footwork has changed since"
		return textfmt.Sanitize(fmt.Sprintf("tick %d: %s of %s is now %s, which is not as it was recorded; %s", m.Tick, m.Field, m.Body, m.Replayed, bodyCauses))
	}
	return textfmt.Sanitize(fmt.Sprintf("tick %d: %s's %s was recorded as %s, and is now %s; %s", m.Tick, m.Character, m.Field, m.Recorded, m.Replayed, causes))
}

func (r *Result) observe(p *replay.Playback) {
	for c := range p.Sim().Characters() {
		character := r.byID[c.ID()]
		if character == nil {
			character = &Character{Name: nameOf(p, c.ID())}
			r.byID[c.ID()], r.Characters = character, append(r.Characters, character)
		}
		character.Mode, character.Position, character.hash = c.Mode(), c.Position(), c.Hash()
		if recorded, kept := p.Recorded(c.ID()); kept {
			gap := recorded.Position().Distance(c.State().Position())
			if character.FinalGap = &gap; character.LargestGap == nil || gap > *character.LargestGap {
				character.LargestGap = &gap
			}
		}
	}
}

func (r *Result) finish(p *replay.Playback, firstTick int64) {
	for _, character := range r.Characters {
		character.Hash = scenario.HashText(character.hash)
	}
	if r.Cut = p.Cut(); r.Set == "" {
		r.Matches = new(p.Mismatch() == nil)
	}
	if m := p.Mismatch(); m != nil {
		r.Mismatch = &Mismatch{Tick: m.Tick - firstTick, Body: m.BodyName, Field: m.Field, Recorded: m.First, Replayed: m.Again}
		if m.Character != 0 {
			r.Mismatch.Character = nameOf(p, m.Character)
		}
	}
}

// maxListed is how many characters the text lists.
const maxListed = 20

func (r *Result) String() string {
	var text strings.Builder
	verdict := "every state is as it was recorded"
	if r.Set != "" {
		verdict = "played on " + textfmt.Sanitize(r.Set)
	} else if r.Mismatch != nil {
		verdict = fmt.Sprintf("it differs from tick %d on", r.Mismatch.Tick)
	}
	fmt.Fprintf(&text, "%s: %s, %s s; %s\n", textfmt.Sanitize(r.Recording), textfmt.Count(r.Ticks, "tick"), textfmt.Number(r.Seconds, 2), verdict)
	if r.Cut {
		text.WriteString("The recording was cut short, and has been played up to the cut.\n")
	}
	table := [][]string{{"character", "ends at", "mode", "cm from recorded", "at most"}}
	for _, character := range r.Characters[:min(len(r.Characters), maxListed)] {
		at := fmt.Sprintf("[%s, %s, %s]", textfmt.Number(character.Position[0], 1), textfmt.Number(character.Position[1], 1), textfmt.Number(character.Position[2], 1))
		table = append(table, []string{textfmt.Sanitize(character.Name), at, textfmt.Sanitize(string(character.Mode)), gapText(character.FinalGap), gapText(character.LargestGap)})
	}
	text.WriteString(textfmt.Table("lllrr", table))
	if more := len(r.Characters) - maxListed; more > 0 {
		fmt.Fprintf(&text, "and %d more, which --json lists\n", more)
	}
	return text.String()
}

func gapText(gap *float64) string {
	if gap == nil {
		return "-"
	}
	return textfmt.Fixed(*gap, 1)
}
