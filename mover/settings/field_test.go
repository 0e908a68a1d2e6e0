package settings_test

import (
	"fmt"
	"testing"

	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
)

func TestEachFieldReachesTheSettingThatItNames(t *testing.T) {
	var s settings.Settings
	for i := range settings.Count() {
		f := settings.At(i)
		var reached any = f.Bool(&s)
		if f.Kind == param.KindNumber {
			reached = f.Number(&s)
		}
		if reached != f.Field(&s) || settings.Find(f.Name) != f {
			t.Errorf("%s reaches another setting", f.Name)
		}
	}
}

func ExampleFind() {
	s := settings.Default()
	settings.Find("max_walk_speed").Apply(&s, settings.OpMultiply, 0.5)
	settings.Find("walkable_floor_angle").Apply(&s, settings.OpAdd, 100)
	fmt.Println(s.MaxWalkSpeed, s.WalkableFloorAngle)
	// Output: 300 90
}
