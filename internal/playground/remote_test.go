package playground

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/backends/savedmoves"
	"github.com/footwork-go/footwork/backends/server"
	"github.com/footwork-go/footwork/backends/transport"
	"github.com/footwork-go/footwork/mover"
)

func TestTwoPlaygroundsMeetOnAServer(t *testing.T) {
	t.Run("rollback", func(t *testing.T) { meetOnAServer(t, false) })
	t.Run("saved moves", func(t *testing.T) { meetOnAServer(t, true) })
}

func meetOnAServer(t *testing.T, savedMoves bool) {
	t.Helper()
	const token = "the-tests-own-token"
	files := hero(t, "extends: cmc\nsettings: {max_walk_speed: 321}")
	design, badSet := files.Loader.LoadDesign(files.Set)
	level, badLevel := files.Loader.LoadLevel(files.Level)
	must(t, errors.Join(badSet, badLevel))
	var moves *savedmoves.ServerOptions
	if savedMoves {
		moves = &savedmoves.ServerOptions{Sets: []*mover.Set{design.Set}, TickRate: 30}
	}
	server, err := server.Listen(mover.NewSim(level.NewWorld(), mover.Options{}), server.Options{
		SavedMoves: moves,
		Match:      rollback.ServerOptions{Sets: []*mover.Set{design.Set}, TickRate: 30}, Spawns: []mover.Spawn{level.Spawn()},
		Transport: transport.Options{Address: "127.0.0.1:0", Token: token, Files: transport.Files{Set: design.Bundle(), Level: level.Bundle()}},
	})
	must(t, err)
	serving, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 3)
	go func() { ended <- server.Run(serving) }()

	options := Options{Connect: server.URL(), Versus: "cmc"}
	if _, err := Open(t.Context(), options); err == nil || !strings.Contains(err.Error(), "token") {
		t.Errorf("with no token, got %v", err)
	}
	options.Token = token
	var page tab
	for range 2 {
		p, err := Open(t.Context(), options)
		must(t, err)
		go func() { ended <- p.Run(t.Context()) }()
		page = openTab(t, p)
	}
	page.say(`{"do":"go"}`)
	must(t, page.until(func(m message) bool { return m.Notice == errServerDecides.Error() }))
	page.say(`{"do":"step","value":-1}`)
	page.say(`{"do":"play"}`)
	page.say(`{"do":"control","controls":{"stick":[0,1,0]}}`)
	must(t, page.until(func(m message) bool {
		f := m.Frame
		return f != nil && f.Sample.Player.Speed == 321 && len(f.Others) == 1 && f.Others[0].Figure != nil && f.Server != nil && f.Server.Feet[1] > f.Others[0].Feet[1]+300
	}))

	stop()
	told := 0
	for range cap(ended) {
		if err := <-ended; err != nil && strings.Contains(err.Error(), "stopping") {
			told++
		}
	}
	if told != 2 {
		t.Errorf("%d playgrounds were told that the server stopped, want 2", told)
	}
}
