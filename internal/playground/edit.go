package playground

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
)

// applyReload takes files that have been loaded again.
func (s *session) applyReload(c assets) {
	if c.set == s.sliders.written {
		c.set = s.set
	} else {
		s.sliders.useFiles(c.set)
		if tuned, err := s.sliders.design(s.options, s.sliders.changed); err == nil {
			c.set = tuned
		} else {
			s.sliders.changed = nil
			defer s.notify("Applied without the sliders, which no longer suit the set. " + err.Error())
		}
	}
	s.useAssets(c, false)
}

// useAssets plays the take again with new sets or a new level. Live play has them from its next tick.
func (s *session) useAssets(c assets, bySlider bool) {
	old := s.assets
	if s.assets = c; c.level != old.level {
		s.place = min(s.place, len(c.level.Places)-1)
		s.sendScene()
		s.notifyError(s.redrawLevel())
	}
	s.sendSet()
	notice := "Applied"
	if s.remote == nil && (c.set != old.set || c.versus != old.versus || c.level != old.level) {
		changed, err := s.rerun(bySlider)
		if from, to := s.takeRange(); err != nil {
			notice = "Applied, but the take could not be played again: " + err.Error()
			if s.match.level != c.level {
				s.notifyError(s.goTo(s.place))
			}
		} else if changed {
			notice += ". The take was played again, and its old path is grey"
		} else if from < to && c.set.Set.Digest() != old.set.Set.Digest() {
			notice += ". The take's path stays the same"
		}
	}
	if warnings := slices.Concat(c.set.Warnings, c.level.Warnings); len(warnings) > 0 {
		notice = "Applied, with a warning. " + warnings[0].String()
	} else if bySlider {
		return
	}
	if c.problem == nil {
		s.notify(notice)
	}
}

// redrawLevel gives every record the pieces and surfaces of a new level, so that all can still be shown.
func (s *session) redrawLevel() error {
	fresh, err := spawnActor(s.level, s.set.Set, s.level.Spawn(), mover.Options{})
	if err != nil {
		return err
	}
	seen, walkable := fresh.view(), inspect(fresh.Component, s.set, s.scene.Tags).Walkable
	platforms := s.scene.platforms(&seen)
	for _, r := range s.history.records {
		seen.drawTime = r.shown.time
		if now := s.scene.platforms(&seen); !slices.Equal(now, platforms) {
			platforms = now
		}
		r.frame.Platforms, r.frame.Debug.Walkable = platforms, walkable
	}
	return nil
}
