//go:build !wasm

package ffi

import (
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
)

func wantKind(t *testing.T, kind errorKind, results ...int32) {
	t.Helper()
	for i, result := range results {
		if result >= 0 || errorKind(-result&15) != kind {
			t.Errorf("call %d gives %d, and not an error of the kind %d: %s", i, result, kind, messageOf(result))
		}
	}
}

// match is a host and a client of it, with all that each has been told.
type match struct {
	host, client int32
	told         []string
	ended        int32
}

func (m *match) url() unsafe.Pointer {
	var url [100]byte
	ok(HostURL(m.host, pointer(&url), 100))
	return pointer(&url)
}

func (m *match) playUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	var room [200]byte
	for giveUp := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("waiting for %s, they were told %q", what, m.told)
		}
		ok(Update(m.host, 0))
		for e := (hostEvent{}); ok(PollHost(m.host, pointer(&e), pointer(&room), 200)) > 0; {
			m.told = append(m.told, fmt.Sprintf("%d by %d as %d: %s", e.kind, e.player, e.character, room[:e.size]))
		}
		m.ended = Update(m.client, 0)
		if size := ok(PollMessage(m.client, pointer(&room), 200)); size > 0 {
			m.told = append(m.told, string(room[:size]))
		}
	}
}

func (m *match) waitFor(t *testing.T, line string) {
	t.Helper()
	m.playUntil(t, line, func() bool { return strings.Contains(strings.Join(m.told, "\n"), line) })
}

func TestAHostServesItsFilesPlayersAndMessages(t *testing.T) {
	for model := range int32(2) {
		const token = "sixteen-characters"
		level, set := ok(LevelLoad(0, text("course"))), ok(SetLoad(0, text("third_person")))
		m := &match{host: ok(Host(text("127.0.0.1:0"), level, set, 3, pointer(&hostOptions{token: text(token), model: model})))}
		wantKind(t, errorRefused, Connect(m.url(), 3, nil))
		m.client = ok(Connect(m.url(), 3, pointer(&connectOptions{ticket: text(token), transport: 1 + model})))
		ok(SendMessage(m.client, text("hello"), 5, 1))
		m.waitFor(t, "0 by 1 as 1: \n3 by 1 as 1: hello")
		ok(SendTo(m.host, 1, text("to you"), 6, 1))
		ok(SendTo(m.host, 0, text("to all"), 6, 1))
		m.waitFor(t, "to you\nto all")

		horse := ok(Join(m.host, ok(SetLoad(0, text("horse"))), pointer(&spawn{position: vector{0, 5, 3}})))
		ok(Control(m.host, 1, horse))
		var stats clientStats
		m.playUntil(t, "a character of a new set", func() bool { ok(ClientStatus(m.client, pointer(&stats))); return stats.player == horse })
		m.waitFor(t, "1 by 1 as 2: ")

		wantKind(t, errorHandle, SendTo(m.host, 9, text("x"), 1, 1), Kick(m.host, 0, nil), Control(m.host, 1, 99))
		wantKind(t, errorArgument, SendTo(m.host, 1, nil, 0, 1), SendTo(m.host, 0, pointer(&[2000]byte{}), 2000, 0), PollHost(m.host, nil, nil, 1))
		wantKind(t, errorUnsupported, Tick(m.host), Kick(m.client, 1, nil), PollPacket(m.client, nil, 0), SendMessage(m.host, text("x"), 1, 1))
		ok(Kick(m.host, 1, text("time is up")))
		var e hostEvent
		for PollHost(m.host, pointer(&e), nil, 0) == 0 {
			ok(Update(m.host, 0))
		}
		if e.kind != playerLeft || e.size != 10 {
			t.Errorf("with no room for its bytes, the event is %+v", e)
		}
		m.waitFor(t, "2 by 1 as 2: time is up")
		m.playUntil(t, "the end", func() bool { return m.ended < 0 })
		if wantKind(t, errorDisconnected, m.ended); !strings.Contains(messageOf(m.ended), "time is up") {
			t.Errorf("the client is told %q", messageOf(m.ended))
		}
		ok(Free(m.client))
		ok(Free(m.host))
	}
}

func TestWrongOptionsOfAMatchAreRefused(t *testing.T) {
	g, here := start(0, "course", "cmc", 0), text("127.0.0.1:0")
	host := func(o hostOptions) int32 { return Host(here, g.level, g.set, 0, pointer(&o)) }
	wantKind(t, errorArgument,
		Host(nil, g.level, g.set, 0, nil), host(hostOptions{model: 2}), host(hostOptions{tickRate: math.NaN()}), host(hostOptions{reconnectWindow: math.NaN()}),
		host(hostOptions{maxPlayers: math.MaxInt32}), host(hostOptions{key: text("junk")}), host(hostOptions{behindProxy: 1}), Connect(nil, 0, nil),
	)
	m := &match{host: ok(host(hostOptions{}))}
	wantKind(t, errorArgument, Connect(m.url(), 9, nil), Connect(m.url(), 0, pointer(&connectOptions{transport: 3})), Connect(m.url(), 0, pointer(&connectOptions{authority: text("junk")})))
	m.client = ok(Connect(m.url(), 0, pointer(&connectOptions{level: ok(LevelLoad(0, text("physics_yard")))})))
	m.playUntil(t, "the refusal of another level", func() bool { return m.ended < 0 })
	wantKind(t, errorRefused, m.ended)
	ok(Free(m.client))
	ok(Free(m.host))
}

// planes answers for half-spaces, each given as a normal and a distance along it, and for one volume.
func planes(water *volume, each ...contact) Caller {
	const overlap, volumes = 3, 4
	return func(function, _ uintptr, asked, results unsafe.Pointer, _ int32) (count int32) {
		q, found := (*query)(asked), unsafe.Slice((*contact)(results), 2)
		if function == volumes {
			*(*volume)(results) = *water
			return water.water
		}
		for _, c := range each {
			n := mgl64.Vec3(c.normal)
			reach := q.radius + math.Abs(n.Dot(q.up))*(q.halfHeight-q.radius)
			gap, closing := n.Dot(q.center)-reach-c.depth, -n.Dot(q.delta)
			if c.depth, c.fraction = -gap, 0; closing > 0 {
				c.fraction = max(gap, 0) / closing
			}
			c.point = mgl64.Vec3(q.center).Add(scaled(q.delta, c.fraction)).Sub(n.Mul(reach))
			if function == overlap && gap < 0 {
				found[count], count = c, count+1
			} else if function != overlap && closing > 0 && c.fraction <= 1 && (count == 0 || c.fraction < found[0].fraction) {
				found[0], count = c, 1
			}
		}
		return count
	}
}

func startOn(physics Caller, convention int32) game {
	g := game{set: ok(SetLoad(filesOf("hero.yaml", `{extends: third_person, define: {on_ice: "ground.tag == 'ice'"}}`), text("hero.yaml")))}
	g.level = ok(LevelWithPhysics(0, convention, pointer(&callbacks{0, 1, 2, 3, 4}), physics))
	g.sim = ok(SimCreate(g.level, convention, 0))
	g.hero = ok(Join(g.sim, g.set, nil))
	return g
}

func TestTheHostsPhysicsIsAskedInItsOwnAxes(t *testing.T) {
	for convention, h := range hosts {
		water := volume{halfSize: vector{9 * h.metre, 9 * h.metre, 9 * h.metre}}
		floor := contact{normal: h.up, depth: 0.5 * h.metre, tag: NameOf(text("ice"))} // which the start is inside
		g := startOn(planes(&water, floor, contact{normal: scaled(h.right, -1), depth: -4 * h.metre}), int32(convention))
		c := g.play(input{move: h.right}, 120)
		wantNear(t, h.name+": the feet", c.feet, mgl64.Vec3(scaled(h.right, 4*h.metre-c.halfWidth)).Add(scaled(h.up, 0.5*h.metre)), 0.03*h.metre)
		var onIce vector
		if ok(Read(g.sim, g.hero, text("on_ice"), pointer(&onIce))); onIce[0] != 1 || named(c.mode) != "walking" {
			t.Errorf("%s: it is %s, and on ice: %v", h.name, named(c.mode), onIce[0])
		}
		if water.water = 1; named(g.play(input{}, 5).mode) != "swimming" {
			t.Errorf("%s: it does not swim", h.name)
		}
	}
}

func TestSenselessAnswersOfTheHostsPhysicsAreDropped(t *testing.T) {
	for _, junk := range []float64{math.NaN(), math.Inf(1), 1e300, 0} {
		g := startOn(func(function, _ uintptr, _, results unsafe.Pointer, _ int32) int32 {
			for i := range unsafe.Slice((*float64)(results), 11) {
				*(*float64)(unsafe.Add(results, 8*i)) = junk
			}
			return math.MaxInt32 * truth(function != 4 || junk != 0)
		}, 0)
		if c := g.play(input{move: vector{1}}, 30); named(c.mode) != "falling" || finite(c.position[:]...) != nil {
			t.Errorf("with answers of %v, the character is %+v", junk, c)
		}
	}
}

func TestTheLibraryLinksNoGRPCAndWasmNoQUIC(t *testing.T) {
	for target, banned := range map[string]string{"GOOS=linux GOARCH=amd64": "grpc", "GOOS=js GOARCH=wasm": "quic-go"} {
		list := exec.Command("go", "list", "-deps")
		list.Env = append(list.Environ(), strings.Fields(target)...)
		if packages, err := list.Output(); err != nil || strings.Contains(string(packages), banned) {
			t.Errorf("with %s it links %s, or: %v", target, banned, err)
		}
	}
}
