// Command grapple is a plugin with a grappling hook. From the top of the repository:
//
//	go build -o bin/ ./examples/plugins/grapple
//	footwork run examples/plugins/grapple/scenario.yaml --plugin-dir bin
package main

import (
	"github.com/footwork-go/footwork/examples/plugins/grapple/hook"
	"github.com/footwork-go/footwork/plugins"
)

func main() { plugins.Serve(&hook.Grapple{}) }
