//go:build unix

package plugins_test

import (
	"log"
	"os"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/plugins"
)

func TestTheManualsHostStartsAPluginFromItsFolder(t *testing.T) {
	program, err := os.Executable() // TestMain makes it the grapple
	playtest.Must(t, err)
	t.Chdir(t.TempDir())
	playtest.Must(t, os.Mkdir("mods", 0o700))
	playtest.Must(t, os.Symlink(program, "mods/grapple"))
	playtest.Must(t, os.WriteFile("hero.yaml", []byte("{extends: cmc, modes: {grappling: {type: plugin, plugin: grapple}}}"), 0o600))

	host, err := plugins.NewHost(plugins.Options{Dirs: []string{"mods"}})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	loader := defs.Loader{Registry: defs.NewRegistry()}
	if err := host.Register(loader.Registry); err != nil {
		log.Fatal(err)
	}
	set, err := loader.LoadSet("hero.yaml") // it starts the plugins that the set names

	playtest.Must(t, err)
	if !slices.Contains(set.Modes(), "grappling") {
		t.Errorf("the modes are %v, want grappling among them", set.Modes())
	}
}
