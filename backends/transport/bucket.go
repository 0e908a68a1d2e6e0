package transport

import "time"

// bucket allows one event in each cost of time, and saves up for a burst of them.
type bucket struct {
	cost, burst time.Duration
	spentUntil  time.Time
}

func newBucket(perSecond, burst int) *bucket {
	cost := time.Second / time.Duration(perSecond)
	return &bucket{cost: cost, burst: time.Duration(burst) * cost}
}

func (b *bucket) take(now time.Time) bool {
	if now.Sub(b.spentUntil) > b.burst {
		b.spentUntil = now.Add(-b.burst)
	}
	if !b.spentUntil.Before(now) {
		return false
	}
	b.spentUntil = b.spentUntil.Add(b.cost)
	return true
}
