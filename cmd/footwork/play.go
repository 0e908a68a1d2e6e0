package main

import (
	"fmt"

	"github.com/pkg/browser"

	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/playground"
)

var _ = command[playCommand]("play", "Play a set in the browser, with a ghost of another beside it.")

type playCommand struct {
	Set     string `arg:"" optional:"" help:"A set file, or a built-in set. Without one: parkour."`
	Level   string `placeholder:"LEVEL" help:"A level file, a mesh, a scenario's level or a built-in one. Without it: course."`
	Vs      string `default:"cmc" placeholder:"SET" help:"The ghost's set. Without it: cmc."`
	Connect string `placeholder:"ADDRESS" help:"Join a footwork serve, and play its set and level."`
	Token   string `env:"FOOTWORK_TOKEN" help:"The server's join token."`
	Port    uint16 `placeholder:"N" help:"The page's port on 127.0.0.1. Without it, a free one."`
	NoOpen  bool   `help:"Print the address, but open no browser."`
	SaveDir string `default:"." type:"existingdir" placeholder:"DIR" help:"Where saved scenarios go. Without it, the working folder."`
	setup.LivePlugins
}

func (*playCommand) Help() string {
	return `Saving the set or the level applies it at once, with the character where it was.

Examples:

    footwork play hero.yaml --level dungeon.glb --vs third_person
    footwork play --connect 127.0.0.1:7777`
}

func (p *playCommand) Run(c *console) error {
	play, err := playground.Open(c, playground.Options{
		Loader: c.loader, Set: p.Set, Versus: p.Vs, Level: p.Level, Connect: p.Connect, Token: p.Token, Port: int(p.Port), SaveDir: p.SaveDir,
	})
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(c.out, "Playing at %s (Ctrl+C stops)\n", play.URL()) // the browser may still open
	if !p.NoOpen {
		go browser.OpenURL(play.URL()) //nolint:errcheck // with no browser, the printed address serves
	}
	return play.Run(c)
}
