package nav_test

import (
	"slices"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
)

func arrivals(events []string) int {
	return len(slices.DeleteFunc(slices.Clone(events), func(kind string) bool { return kind != "arrived:" }))
}

func TestAgentsFromBothSidesOfAGapDoNotMeetInTheAir(t *testing.T) {
	const narrow = "{box: {min: [-1500, -90, -100], max: [0, 90, 0]}}, {box: {min: [300, -90, -100], max: [1800, 90, 0]}}"
	for _, lead := range []float64{0, 60, 200, 400} {
		s := sceneOf(t, "third_person", narrow)
		s.send(geom.V(-700, 0, 10), geom.V(1400, 0, 0))
		s.send(geom.V(1000+lead, 0, 10), geom.V(-1100, 0, 0))
		if events := kinds(s.run(15)); arrivals(events) != 2 {
			t.Errorf("with a lead of %g cm: %v", lead, events)
		}
	}
}

func TestAQueueGetsOverAFenceAndTheLedgeBehindIt(t *testing.T) {
	s := sceneOf(t, "animation_sample", ground+"{box: {min: [200, -600, 0], max: [220, 600, 150]}}, {box: {min: [500, -600, 0], max: [1500, 600, 250]}}")
	for i := range 6 {
		n := float64(i + 1)
		s.send(geom.V(-100*n, 90*n-300, 2), geom.V(600+100*n, 100*n-350, 250))
	}
	if events := kinds(s.run(25)); arrivals(events) != 6 {
		t.Error(events)
	}
}

func TestAnAgentDoesNotLeapAtSomeoneWhoStandsAtTheFarEdge(t *testing.T) {
	for _, place := range []geom.Vec3{{X: 310, Y: -66}, {X: 345}, {X: 345, Y: 66}, {X: 400, Y: -66}} {
		s := sceneOf(t, "third_person", gap)
		s.send(geom.V(-700, 0, 10), geom.V(1200, 0, 0))
		s.join(place.Add(geom.V(0, 0, 10)))
		if events := kinds(s.run(15)); arrivals(events) != 1 {
			t.Errorf("with someone at %v: %v", place, events)
		}
	}
}
