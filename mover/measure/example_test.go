package measure_test

import (
	"fmt"
	"log"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/measure"
)

func Example() {
	set := must(defs.LoadSet("cmc"))
	profile := must(measure.Run(set, 60)) // at 60 Hz
	jump := profile.Results["jump_height"]
	fmt.Printf("it jumps %g cm\n", jump.Value)

	for _, metric := range measure.Metrics() {
		if metric.Group == "Swimming and flying" && metric.Unit == "cm/s" {
			fmt.Printf("%s: %g %s\n", metric.Label, profile.Results[metric.Key].Value, metric.Unit)
		}
	}
	// Output:
	// it jumps 90 cm
	// Swimming speed: 300 cm/s
	// Flying speed: 600 cm/s
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
