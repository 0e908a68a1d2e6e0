package clock

import (
	"math"
	"testing"
	"time"

	"github.com/footwork-go/footwork/mover"
)

func TestAFrameOfOneTickIsExactlyOneTick(t *testing.T) {
	for _, hz := range []int{1, 20, 30, 50, 60, 64, 90, 120, 128, 144, 240, 1000} {
		period, err := Period(float64(hz))
		if got := Time(time.Second / time.Duration(hz)); err != nil || got != period || period*mover.Time(hz) != mover.Second {
			t.Errorf("%d Hz: a frame is %d and a tick %d (%v)", hz, got, period, err)
		}
	}
}

func TestDurationsGiveTheirTimeBack(t *testing.T) {
	for _, start := range []mover.Time{0, mover.Second - 2000, 100 * 365 * 24 * 3600 * mover.Second} {
		for span := start; span < start+4000; span++ {
			if got := Time(Duration(span)); got != span {
				t.Fatalf("%d came back as %d", span, got)
			}
		}
	}
}

func TestOddDurationsAreSafe(t *testing.T) {
	if got := Time(-time.Hour); got != 0 {
		t.Errorf("a negative duration is %d, want 0", got)
	}
	if got := Time(math.MaxInt64); got <= 0 {
		t.Errorf("the longest duration overflowed to %d", got)
	}
}

func TestRatesOutOfRangeAreRefused(t *testing.T) {
	for _, rate := range []float64{-60, 0.5, 1001, math.NaN(), math.Inf(1)} {
		if _, err := Period(rate); err == nil {
			t.Errorf("%g was accepted", rate)
		}
	}
}
