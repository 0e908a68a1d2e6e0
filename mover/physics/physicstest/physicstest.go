// Package physicstest has the scenes that every [physics.Engine] should pass.
//
//	func TestScenes(t *testing.T) { physicstest.Run(t, physics.New) }
package physicstest

import (
	"testing"

	"github.com/footwork-go/footwork/mover/physics"
)

// Run tests an engine, in a subtest for each scene.
func Run(t *testing.T, newEngine func(physics.Config) (physics.Engine, error)) {
	for _, group := range [...][]test{closedFormTests(), contactTests(), surfaceTests(), sleepTests(), jointTests(), characterTests(), stateTests()} {
		for _, test := range group {
			t.Run(test.name, func(t *testing.T) { test.run(harness{t, newEngine}) })
		}
	}
}

type test struct {
	name string
	run  func(t harness)
}

// harness is a test, and the engine that it is of.
type harness struct {
	*testing.T
	newEngine func(physics.Config) (physics.Engine, error)
}
