package plugins_test

import (
	"fmt"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/plugins"
)

// A set can name a plugin, but never say which program to run.
func Example() {
	host, _ := plugins.NewHost(plugins.Options{})
	defer host.Close()
	loader := defs.Loader{Registry: defs.NewRegistry(), FS: fstest.MapFS{"hero.yaml": {Data: []byte(`version: 1
modes:
  grappling: {type: plugin, plugin: grapple, params: {pull: 2000}}
`)}}}
	_ = host.Register(loader.Registry)
	_, err := loader.LoadSet("hero.yaml")
	fmt.Println(err)
	// Output: hero.yaml:3:14: plugin grapple is not started, since no plugin directory was given; name one that you trust with --plugin-dir
}
