package playground

import (
	"context"
	"log/slog"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/backends/server"
)

func TestTwoPlaygroundsMeetOnAServer(t *testing.T) {
	job := server.Job{
		Set: hero(t, "extends: cmc\nsettings: {max_walk_speed: 321}").Set, Level: "course", Listen: "127.0.0.1:0", Token: "the-tests-own-token",
		MaxClients: 4, TickRate: 30, SnapshotRate: 20, MaxInView: 4,
	}
	server, err := job.Open(server.Host{Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	serving, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error, 3)
	go func() { ended <- server.Run(serving) }()

	options := Options{Connect: server.URL(), Versus: "cmc"}
	if _, err := Open(t.Context(), options); err == nil || !strings.Contains(err.Error(), "token") {
		t.Errorf("with no token, got %v", err)
	}
	options.Token = job.Token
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
		return f != nil && f.Sample.Player.Speed == 321 && len(f.Others) == 1 && f.Server != nil && f.Server.Feet[1] > f.Others[0].Feet[1]+300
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
