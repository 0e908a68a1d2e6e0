package compare

import (
	"context"
	"fmt"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
)

// Networks is the two network models side by side, with one set. Each pair in it has rollback first.
type Networks struct {
	Set       string    `json:"set"`
	Models    [2]string `json:"models"`
	TickRate  float64   `json:"tick_rate"`
	FrameRate float64   `json:"frame_rate"`
	Links     []Link    `json:"links"`

	Design *defs.Design `json:"-"`
}

// Link is what each model costs on one link.
type Link struct {
	Name    string   `json:"name"`
	RTT     float64  `json:"rtt_ms"`
	Jitter  float64  `json:"jitter_ms"`
	Loss    float64  `json:"loss"`
	Figures []Figure `json:"figures"`
}

// Conditions says in a few words what the link is like.
func (l Link) Conditions() string {
	return fmt.Sprintf("%g ± %g ms, %g%% loss", l.RTT, l.Jitter, 100*l.Loss)
}

// Network loads a set, and plays it in both models on several links.
func Network(ctx context.Context, loader defs.Loader, name string, tickRate, frameRate float64) (*Networks, error) {
	if !(tickRate >= 10 && tickRate <= 1000 && frameRate >= 10 && frameRate <= 1000) {
		return nil, fmt.Errorf("--tick-rate is %g and --frame-rate %g, but with --network each must be from 10 to 1000", tickRate, frameRate)
	}
	design, err := loader.LoadDesign(name)
	if err != nil {
		return nil, err
	}
	n := &Networks{Set: design.Set.Name(), Models: [2]string{"rollback", "saved_moves"}, TickRate: tickRate, FrameRate: frameRate, Design: design}
	n.Links = []Link{{"Local network", 10, 0, 0, nil}, {"Broadband", 50, 5, 0.01, nil}, {"Far away", 150, 10, 0.05, nil}, {"Poor", 300, 30, 0.2, nil}}
	for i := range n.Links {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := n.measure(&n.Links[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", n.Links[i].Name, err)
		}
	}
	return n, nil
}

func (n *Networks) measure(l *Link) error {
	const ms = float64(time.Millisecond)
	link := netsim.Conditions{RTT: time.Duration(l.RTT * ms), Jitter: time.Duration(l.Jitter * ms), Loss: l.Loss}
	var alone, knocked, meeting [2]*netTrial
	for side, connect := range [2]func(*netTrial) error{(*netTrial).connectRollback, (*netTrial).connectSavedMoves} {
		for kind, trials := range []*[2]*netTrial{undisturbed: &alone, knockedBack: &knocked, meetingAnother: &meeting} {
			trials[side] = &netTrial{kind: situation(kind), set: n.Design.Set, link: link, tickRate: n.TickRate, frameTime: time.Duration(float64(time.Second) / n.FrameRate)}
			if err := trials[side].run(connect); err != nil {
				return fmt.Errorf("%s: %w", n.Models[side], err)
			}
		}
	}
	add := func(key, label, unit, method string, trials [2]*netTrial, value func(*netTrial) float64) {
		f := Figure{Key: key, Group: l.Name, Label: label, Unit: unit, Method: method, Values: [2]*float64{new(value(trials[0])), new(value(trials[1]))}}
		f.markDifference()
		l.Figures = append(l.Figures, f)
	}
	const own, knock, meet = "The player runs, turns and jumps.", "Every 2 s the server launches the player, with no notice.", "Two players keep running into each other."
	add("delay", "Delay to the server", "ms", "The mean time from a change of input to the end of the server's tick that uses it.", alone, (*netTrial).meanDelay)
	add("corrections", "Corrections, undisturbed", "/min", own, alone, (*netTrial).correctionRate)
	add("knocked_corrections", "Corrections, launched", "/min", knock, knocked, (*netTrial).correctionRate)
	add("knocked_correction_size", "Their mean size", "cm", "How far the player's present place moves. "+knock, knocked, (*netTrial).meanCorrection)
	add("meeting_corrections", "Corrections, colliding", "/min", meet, meeting, (*netTrial).correctionRate)
	add("meeting_correction_size", "Their mean size", "cm", "How far the player's present place moves. "+meet, meeting, (*netTrial).meanCorrection)
	add("sent_bytes_per_second", "Sent by a client", "B/s", "Payload, while the look turns all the time.", alone, func(t *netTrial) float64 { return t.sent })
	add("bytes_per_second", "Received by a client", "B/s", fmt.Sprintf("Payload, with %d others in view.", othersInView), alone, func(t *netTrial) float64 { return t.received })
	return nil
}

// Summary says in a sentence what was measured.
func (n *Networks) Summary() string {
	return fmt.Sprintf("Simulated with %s for %g s in each case, at %g ticks and %g frames a second, with %d others in view.",
		textfmt.Sanitize(n.Set), trialTime.Seconds(), n.TickRate, n.FrameRate, othersInView)
}

func (n *Networks) String() string {
	rows := [][]string{{"", "", n.Models[0], n.Models[1]}}
	for _, l := range n.Links {
		rows = append(rows, []string{l.Name + ": " + l.Conditions()})
		for _, f := range l.Figures {
			rows = append(rows, []string{"  " + f.Label, f.Unit, f.Text(0), f.Text(1)})
		}
	}
	return textfmt.Table("llrr", rows) + "\n" + n.Summary() + "\n"
}
