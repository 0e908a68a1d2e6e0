package transitions

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// Grounded holds while the character stands on a floor.
func Grounded() mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.State().Grounded() })
}

// Crouched holds while the character is in its low stance.
func Crouched() mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.State().Crouched() })
}

// FasterThan holds while the speed across the up axis is above a speed, in cm/s.
func FasterThan(speed float64) mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.Velocity().Flatten(t.Up()).Len() > speed })
}

// Descending holds while the character moves against its up axis.
func Descending() mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.Velocity().Dot(t.Up()) < 0 })
}

// InModeFor holds once the present mode has lasted that many seconds.
func InModeFor(seconds float64) mover.Value[bool] {
	least := mover.Seconds(seconds)
	return mover.Func(func(t *mover.Tick) bool { return mover.Seconds(t.TimeInMode()) >= least })
}

// InVolume holds while the centre of the capsule is in a volume that bears the tag.
func InVolume(tag string) mover.Value[bool] {
	want := world.TagOf(tag)
	return mover.Func(func(t *mover.Tick) bool {
		volumes := t.Volumes()
		for i := range volumes { // by index, since a Volume is large
			if volumes[i].Tag == want {
				return true
			}
		}
		return false
	})
}

// Touching holds while any of the capsule is in a volume that bears the tag.
func Touching(tag string) mover.Value[bool] {
	want := world.TagOf(tag)
	return mover.Func(func(t *mover.Tick) bool {
		_, touching := t.Touching(want)
		return touching
	})
}

// Happened holds in a tick that has an event of that kind, or a custom event of that name.
func Happened(name string) mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return t.Happened(name) })
}

// Hits holds while the probe finds something. It asks the level, so in [All] put it last.
func Hits(probe mover.Probe) mover.Value[bool] {
	return mover.Func(func(t *mover.Tick) bool { return probe.ReadHit(t).Hit })
}
