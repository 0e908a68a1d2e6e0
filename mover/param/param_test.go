package param_test

import (
	"fmt"
	"testing"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

func TestEachGoTypeHasItsKind(t *testing.T) {
	type ModeName string // not package mover's
	params, err := param.Describe(&struct {
		Number  float64                `help:""`
		Boolean mover.Value[bool]      `help:""`
		Vector  mover.Value[geom.Vec3] `help:""`
		Text    ModeName               `help:""`
		Integer int                    `help:""`
		Mode    mover.ModeName         `help:""`
		Curve   anim.Curve             `help:""`
		Path    anim.Path              `help:""`
		Move    mover.Move             `help:""`
		Extra   param.Extra            `help:""`
	}{})
	if err != nil || len(params) != 10 {
		t.Fatalf("%d parameters, and the error %v", len(params), err)
	}
	for _, p := range params {
		if string(p.Kind) != p.Name || p.Formula != (p.Name == "boolean" || p.Name == "vector") {
			t.Errorf("%s is a %s, and that it is a formula is %t", p.Name, p.Kind, p.Formula)
		}
	}
}

func ExampleDescribe() {
	type Balloon struct {
		RiseSpeed mover.Value[float64] `unit:"cm/s" default:"200" min:"0" help:"How fast it rises."`
	}
	params, _ := param.Describe(&Balloon{})
	p := params[0]
	fmt.Println(p.Name, p.Kind, p.Default, p.Unit, p.Min, p.Max)
	// Output: rise_speed number 200 cm/s 0 +Inf
}
