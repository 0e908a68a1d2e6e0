package playground

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
)

const (
	// takeGap is how many ticks of standing still part one take from the next, and
	// takeMargin how many of them a take has at each end.
	takeGap, takeMargin = tickRate, tickRate / 3
	// maxRunOn is how many ticks a take may grow by, for a jump that an edit has made longer.
	maxRunOn = 3 * tickRate
	// idleTicks is how long the player must have stood still for play to pause by itself.
	idleTicks = 5 * tickRate
)

// take is the part of the timeline that loops, and from whose start an edit plays again.
// It follows the record that is shown until it is fixed, and is free again once the player moves.
type take struct {
	fixed        bool
	from, played int64 // its first tick, and the last that was played by hand
	looping      bool
	marked       bool // the designer chose its start, so that stays while it is in the timeline
}

// comparison is what the player did in a take before an edit.
type comparison struct {
	from    int64
	samples []characterSample
	drawn   []drawnCharacter
	sliding bool // the edit was by a slider, so further moves of sliders belong to it
}

func comparisonOf(records []*tickRecord) *comparison {
	return &comparison{
		from:    records[0].frame.Sample.Tick,
		samples: mapSlice(records, func(r *tickRecord) characterSample { return r.frame.Sample.Player }),
		drawn:   mapSlice(records, func(r *tickRecord) drawnCharacter { return r.frame.Player }),
	}
}

func (c *comparison) at(tick int64) *drawnCharacter {
	if c == nil || tick < c.from || tick >= c.from+int64(len(c.drawn)) {
		return nil
	}
	return &c.drawn[tick-c.from]
}

func (c *comparison) info() *beforeInfo {
	if c == nil {
		return &beforeInfo{Samples: []characterSample{}}
	}
	return &beforeInfo{c.from, c.samples}
}

// takeRange returns the take's first and last ticks. They are the same if nothing has been played.
func (s *session) takeRange() (from, to int64) {
	h := &s.history
	if from = h.takeStart(); s.take.fixed {
		from = min(max(s.take.from, h.oldest()), h.newest())
	}
	for i := len(h.records) - 1; i > h.index(from); i-- {
		if h.records[i].active {
			return from, min(h.oldest()+int64(i)+takeMargin, h.newest())
		}
	}
	return from, from
}

// takeStart finds where the movement began that the cursor is in, or else the one before it, or else the next.
func (h *history) takeStart() int64 {
	i := h.cursor
	for i >= 0 && !h.records[i].active {
		i--
	}
	next := slices.IndexFunc(h.records[h.cursor:], func(r *tickRecord) bool { return r.active })
	switch {
	case next >= 0 && (i < 0 || next < h.cursor-i):
		i = h.cursor + next
	case i < 0:
		return h.oldest() + int64(max(h.cursor-1, 0))
	}
	first := i
	for ; i > 0 && first-i < takeGap && h.records[i-1].restarts == h.records[i].restarts; i-- {
		if h.records[i-1].active {
			first = i - 1
		}
	}
	return h.oldest() + int64(max(i, first-takeMargin))
}

func (s *session) fixTake(from int64) {
	if !s.take.fixed {
		s.take.played = s.history.newest()
	}
	s.take.fixed, s.take.from = true, from
}

// releaseTake is for when the player has played a tick by hand.
func (s *session) releaseTake() {
	if s.take.played = s.history.newest(); !s.take.marked || s.take.from < s.history.oldest() || s.take.from >= s.history.newest() {
		s.take = take{}
	}
	if s.before != nil {
		s.before.sliding = false
	}
}

func (s *session) toggleLoop() error {
	from, to := s.takeRange()
	switch {
	case s.take.looping:
		s.take.looping = false
	case from == to:
		return errNoTake
	default:
		s.fixTake(from)
		s.take.looping, s.paused = true, false
		s.input.forgetPresses()
		s.history.seek(float64(from))
	}
	return nil
}

// advance shows the next tick: a recorded one while there is one and the player touches nothing, or else a new one.
func (s *session) advance() error {
	if s.remote != nil || s.input.active() || !s.history.inPast() && !s.take.looping {
		defer s.pauseIfIdle()
		return s.tick()
	}
	next := s.history.shown() + 1
	if from, to := s.takeRange(); s.take.looping && next > to {
		next = from
	}
	s.history.seek(float64(next))
	s.unsent = true
	return nil
}

// pauseIfIdle keeps a take from leaving the timeline while the designer is away in an editor.
func (s *session) pauseIfIdle() {
	from, to := s.takeRange()
	if newest := s.history.newest(); s.remote == nil && from < to && newest-from == ticksKept-maxRunOn && newest-to >= idleTicks {
		s.paused, s.idling = true, true
		s.notify("Paused, to keep the take for your next edit. Move to play on")
	}
}

// rerun plays the take's input again with the present files, in place of what was recorded. If the
// player is in control, the character then carries on from where it was. It reports whether the take changed.
func (s *session) rerun(bySlider bool) (changed bool, err error) {
	h := &s.history
	from, _ := s.takeRange()
	s.fixTake(from)
	live, shown, last := !s.paused && !h.inPast() && !s.take.looping, h.shown(), h.records[len(h.records)-1]
	old := h.records[h.index(from):]
	again := history{records: slices.Clone(h.records[:h.index(from)+1]), cursor: h.index(from)}
	m, err := s.playAgain(&again, old, live)
	if err == nil && live {
		m, err = s.carryOn(last, again.now())
	}
	if err != nil {
		return false, err
	}
	*h, s.match, s.unsent = again, m, true
	h.seek(float64(shown))
	now := h.records[h.index(max(from, h.oldest())):]
	changed = len(now) < len(old) || !slices.EqualFunc(old, now[:len(old)], func(a, b *tickRecord) bool {
		was, is := &a.frame, &b.frame
		return was.Player.Feet == is.Player.Feet && was.Player.Rotation == is.Player.Rotation && was.Sample.Player.Mode == is.Sample.Player.Mode
	})
	update := message{History: mapSlice(now, sampleOf)}
	if changed && (s.before == nil || s.before.from != from || !s.before.sliding || !bySlider) {
		s.before = comparisonOf(old)
		update.Before = s.before.info()
	}
	if s.before != nil {
		s.before.sliding = bySlider && (changed || s.before.sliding)
	}
	s.viewer.send(update)
	return changed, nil
}

// playAgain adds to a history, which ends at the first of some records, what the input of the others now leads to.
func (s *session) playAgain(h *history, old []*tickRecord, live bool) (m *match, err error) {
	if first := old[0]; first.spawn == nil {
		m, err = resumeMatch(s.assets, first)
	} else if m, h.records[h.cursor], err = s.respawn(first, first.restarts); err == nil {
		h.now().frame.Sample.Tick = first.frame.Sample.Tick
	}
	step := func(played controls, commands []command) error {
		for _, c := range commands {
			_ = m.apply(s.assets, c, h.now()) // the edit may have taken its rule or mode away
		}
		seen, err := m.step(s.assets, &inputState{controls: played}, linkSettings{})
		if err == nil {
			h.add(m.capture(s.assets, seen, &h.now().frame, played))
		}
		return err
	}
	for i := 1; i < len(old) && err == nil; i++ {
		var first *tickRecord
		if r := old[i]; r.spawn == nil {
			err = step(r.played, r.commands)
		} else if m, first, err = s.respawn(r, m.restarts+1); err == nil {
			h.add(first)
		}
	}
	for err == nil && !live && h.now().frame.Sample.Player.Mode == mover.Falling && h.newest() < s.take.played+maxRunOn && len(h.records) <= ticksKept {
		err = step(h.now().played, nil)
	}
	return m, err
}

// respawn repeats a recorded restart with the present set, whose height may be another.
func (s *session) respawn(r *tickRecord, restarts int64) (*match, *tickRecord, error) {
	spawn := *r.spawn
	spawn.Position[2] += spawnHeight(s.set.Set) - spawnHeight(r.shown.Set)
	return startMatch(s.assets, spawn, restarts)
}

// carryOn returns the match that goes on from the last record of live play, though the timeline now ends at another.
func (s *session) carryOn(last, end *tickRecord) (m *match, err error) {
	if m = s.match; m.level != s.level {
		if m, err = resumeMatch(s.assets, last); err != nil {
			return nil, err
		}
	}
	if m.restarts, m.intervened = end.restarts, true; last.frame.Player.Feet != end.frame.Player.Feet {
		m.restarts++
	}
	return m, nil
}

func sampleOf(r *tickRecord) sample { return r.frame.Sample }
