package bots

import (
	"fmt"
	"time"

	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/textfmt"
)

// Report is what the bots saw from when all had joined.
type Report struct {
	Bots      int     `json:"bots"`
	Transport string  `json:"transport"`
	Set       string  `json:"set"`
	Level     string  `json:"level"`
	Seconds   float64 `json:"seconds"`

	// These are totals.
	Corrections     int64 `json:"corrections"`
	BodyCorrections int64 `json:"body_corrections,omitzero"`
	LateInputs      int64 `json:"late_inputs"`

	// These are means over the bots. Bytes are payload.
	InView             float64 `json:"in_view"`
	RoundTrip          float64 `json:"round_trip_ms"`
	Lead               float64 `json:"lead_ms"`
	SentBytesPerSecond float64 `json:"sent_bytes_per_second"`
	BytesPerSecond     float64 `json:"bytes_per_second"`
	// MostBytesPerSecond is what the bot that received the most received.
	MostBytesPerSecond float64 `json:"most_bytes_per_second"`

	// Dropped counts the bots whose connections ended early, and Reason is the first one's.
	Dropped int    `json:"dropped"`
	Reason  string `json:"reason,omitempty"`
}

func (s *Session) report() *Report {
	r := &Report{Bots: len(s.bots), Transport: s.job.Transport, Set: s.set, Level: s.level}
	share := 1 / float64(len(s.bots))
	for _, b := range s.bots {
		seconds := max(b.last.at.Sub(b.first.at), frameTime).Seconds()
		received := float64(b.last.BytesReceived-b.first.BytesReceived) / seconds
		r.Seconds = max(r.Seconds, seconds)
		r.Corrections += b.last.Corrections - b.first.Corrections
		r.BodyCorrections += b.last.BodyCorrections - b.first.BodyCorrections
		r.LateInputs += b.last.LateInputs - b.first.LateInputs
		r.InView += share * float64(b.seen) / float64(max(b.frames, 1))
		r.RoundTrip += share * float64(b.last.RoundTrip) / float64(time.Millisecond)
		r.Lead += share * float64(b.last.Lead) / float64(time.Millisecond)
		r.SentBytesPerSecond += share * float64(b.last.BytesSent-b.first.BytesSent) / seconds
		r.BytesPerSecond += share * received
		r.MostBytesPerSecond = max(r.MostBytesPerSecond, received)
		if b.dropped != nil {
			if r.Dropped++; r.Reason == "" {
				r.Reason = textfmt.Sanitize(b.dropped.Error())
			}
		}
	}
	return r
}

// Err says so if any bot was dropped.
func (r *Report) Err() error {
	if r.Dropped == 0 {
		return nil
	}
	return exit.Failf("%d of %s lost the connection: %s", r.Dropped, textfmt.Count(r.Bots, "bot"), r.Reason)
}

func (r *Report) String() string {
	title := fmt.Sprintf("%s played %s on %s for %.1f s, over %s", textfmt.Count(r.Bots, "bot"), r.Set, r.Level, r.Seconds, r.Transport)
	corrections := "in all"
	if r.BodyCorrections > 0 {
		corrections += fmt.Sprintf(", and %d of bodies", r.BodyCorrections)
	}
	return textfmt.Sanitize(title) + "\n" + textfmt.Table("lrl", [][]string{
		{"corrections", fmt.Sprint(r.Corrections), corrections},
		{"late inputs", fmt.Sprint(r.LateInputs), "in all"},
		{"others in view", textfmt.Fixed(r.InView, 1), ""},
		{"round trip", textfmt.Fixed(r.RoundTrip, 1), "ms"},
		{"lead", textfmt.Fixed(r.Lead, 1), "ms"},
		{"received", textfmt.Fixed(r.BytesPerSecond/1000, 1), "kB/s each"},
		{"sent", textfmt.Fixed(r.SentBytesPerSecond/1000, 1), "kB/s each"},
	})
}
