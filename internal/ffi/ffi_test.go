package ffi

import (
	"math"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func text(s string) unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(s + "\x00")) }

func pointer[T any](to *T) unsafe.Pointer { return unsafe.Pointer(to) }

func messageOf(code int32) string {
	var room [1000]byte
	ErrorMessage(code, pointer(&room), 1000)
	message, _ := textAt(pointer(&room))
	return message
}

func named(name int32) string { s, _ := textAt(Name(name)); return s }

func ok(result int32) int32 {
	if result < 0 {
		panic(messageOf(result))
	}
	return result
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func filesOf(namesAndTexts ...string) int32 {
	files := ok(FilesCreate())
	for i := 0; i < len(namesAndTexts); i += 2 {
		ok(FilesAdd(files, text(namesAndTexts[i]), text(namesAndTexts[i+1]), int32(len(namesAndTexts[i+1]))))
	}
	return files
}

type game struct{ sim, hero, set, level int32 }

func start(files int32, level, set string, convention int32) game {
	g := game{set: ok(SetLoad(files, text(set))), level: ok(LevelLoad(files, text(level)))}
	g.sim = ok(SimCreate(g.level, convention, 0))
	g.hero = ok(Join(g.sim, g.set, nil))
	return g
}

func (g game) play(in input, ticks int) (c character) {
	in.id = g.hero
	ok(SetInputs(g.sim, pointer(&in), 1))
	for range ticks {
		ok(Tick(g.sim))
		ok(Animation(g.sim, g.hero, 0, pointer(&animationData{})))
	}
	ok(Characters(g.sim, pointer(&c), 1))
	return c
}

func wantNear(t *testing.T, what string, got, want vector, slack float64) {
	t.Helper()
	if !(mgl64.Vec3(got).Sub(want).Len() <= slack) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func rotate(q quaternion, v vector) vector {
	return mgl64.Quat{W: q[3], V: mgl64.Vec3(q[:3])}.Rotate(v)
}

func scaled(v vector, by float64) vector { return mgl64.Vec3(v).Mul(by) }

// Each host's axes, as its own manual gives them, and where it imports the glTF point (1, 2, 3).
var hosts = []struct {
	name                     string
	forward, right, up, gltf vector
	metre, rightTurn         float64
}{
	{"footwork", vector{1, 0, 0}, vector{0, -1, 0}, vector{0, 0, 1}, vector{100, -300, 200}, 100, -90},
	{"gltf", vector{0, 0, 1}, vector{-1, 0, 0}, vector{0, 1, 0}, vector{1, 2, 3}, 1, -90},
	{"three", vector{0, 0, -1}, vector{1, 0, 0}, vector{0, 1, 0}, vector{1, 2, 3}, 1, -90},
	{"unity", vector{0, 0, 1}, vector{1, 0, 0}, vector{0, 1, 0}, vector{-1, 2, 3}, 1, 90},
	{"unreal", vector{1, 0, 0}, vector{0, 1, 0}, vector{0, 0, 1}, vector{100, 300, 200}, 100, 90},
}

func TestForwardRightUpAndARightTurnAreAsEachHostHasThem(t *testing.T) {
	for convention, h := range hosts {
		t.Run(h.name, func(t *testing.T) {
			wantNear(t, "a glTF point", conventions[convention].out(conventions[gltfAxes].in(vector{1, 2, 3})), h.gltf, 0)
			at := func(ahead, right, up float64) (p [3]float32) {
				for i := range p {
					p[i] = float32(h.metre * (ahead*h.forward[i] + right*h.right[i] + up*h.up[i]))
				}
				return p
			}
			points := [][3]float32{ // a floor, and a wall 4 m to the right
				at(-50, -50, 0), at(50, -50, 0), at(0, 90, 0), at(-50, 4, -1), at(50, 4, -1), at(0, 4, 50),
			}
			files := filesOf("hero.yaml", "{extends: third_person, define: {side: 'dot(input.move, cross(look, up))'}}")
			ok(FilesAddTriangles(files, text("level.glb"), int32(convention), pointer(&points[0]), 6, nil, 0))
			g := start(files, "level.glb", "hero.yaml", int32(convention))
			ok(Respawn(g.sim, g.hero, pointer(&spawn{position: scaled(h.up, h.metre)})))
			c := g.play(input{}, 30)
			wantNear(t, "the feet", c.feet, vector{}, 0.03*h.metre)
			wantNear(t, "forward at yaw 0", rotate(c.rotation, h.forward), h.forward, 1e-9)
			wantNear(t, "up", rotate(c.rotation, h.up), h.up, 1e-9)

			var data animationData
			var side vector
			g.play(input{move: h.right}, 7)
			ok(Animation(g.sim, g.hero, 1, pointer(&data)))
			if ok(Read(g.sim, g.hero, text("side"), pointer(&side))); side[0] < 0.999 || data.turnRate*h.rightTurn <= 0 || data.future[9].yaw*h.rightTurn <= 0 {
				t.Errorf("going right, the set sees %v to the right of the look, and it turns at %v", side[0], data.turnRate)
			}
			g.play(input{move: h.right}, 20)
			ok(Animation(g.sim, g.hero, 0, pointer(&data)))
			wantNear(t, "its own velocity", data.velocity, scaled(h.forward, 5*h.metre), 0.01*h.metre)
			c = g.play(input{move: h.right}, 60)
			wantNear(t, "its facing", rotate(c.rotation, h.forward), h.right, 1e-9)
			wantNear(t, "at the wall, the feet", c.feet, scaled(h.right, 4*h.metre-c.halfWidth), 0.03*h.metre)

			ok(Command(g.sim, g.hero, face, nil, -h.rightTurn, 0, 0))
			wantNear(t, "after a left turn, its facing", rotate(g.play(input{}, 1).rotation, h.forward), scaled(h.right, -1), 1e-9)
			g.play(input{move: scaled(h.forward, -1), yaw: h.rightTurn}, 1)
			if ok(Read(g.sim, g.hero, text("side"), pointer(&side))); side[0] < 0.999 {
				t.Errorf("looking right, back is %v to the right", side[0])
			}
			var found hit
			if ok(Cast(g.sim, pointer(new(scaled(h.up, h.metre))), pointer(new(scaled(h.right, 9*h.metre))), 0, pointer(&found))) != 1 || math.Abs(found.distance/h.metre-4) > 1e-6 {
				t.Errorf("a ray to the right gives %+v", found)
			}
			wantNear(t, "the wall's normal", found.normal, scaled(h.right, -1), 1e-9)
		})
	}
}

func TestAPosedPlatformCarriesAndTurnsItsRiderInEachHostsAxes(t *testing.T) {
	for convention, h := range hosts {
		g := start(filesOf("level.yaml", "level: [{box: {min: [-900, -900, -600], max: [900, 900, -500]}}]"), "level.yaml", "third_person", int32(convention))
		var points [3][3]float32
		for i := range 3 {
			points[0][i], points[1][i], points[2][i] = float32(9*h.metre*h.forward[i]), float32(9*h.metre*(h.right[i]-h.forward[i])), float32(-9*h.metre*(h.right[i]+h.forward[i]))
		}
		pose := piecePose{id: ok(AddPiece(g.sim, piecePlatform, nil, pointer(&points), 3, nil, 0))}
		ok(Respawn(g.sim, g.hero, pointer(&spawn{position: mgl64.Vec3(h.up).Add(h.forward).Mul(h.metre)})))
		c := g.play(input{}, 30)
		for i := range 30 {
			turn := mgl64.QuatRotate(mgl64.DegToRad(h.rightTurn)*float64(i+1)/30, h.up) // the same formula serves either hand
			pose.rotation = quaternion{turn.V[0], turn.V[1], turn.V[2], turn.W}
			ok(PosePieces(g.sim, pointer(&pose), 1))
			c = g.play(input{}, 1)
		}
		drawn := piecePose{id: pose.id}
		ok(PiecePoses(g.sim, pointer(&drawn), 1))
		wantNear(t, h.name+": the feet", c.feet, scaled(h.right, h.metre), 0.03*h.metre)
		wantNear(t, h.name+": the platform's forward", rotate(drawn.rotation, h.forward), h.right, 1e-9)
	}
}

func TestItGivesTheSameHashAsGo(t *testing.T) {
	g, level := start(0, "physics_yard", "parkour", 0), must(defs.LoadLevel("physics_yard"))
	own := mover.NewSim(level.NewWorld(), mover.Options{})
	hero, kinds := must(own.Join(must(defs.LoadSet("parkour")), level.Spawn())), map[string]bool{}
	for i := range 60 {
		in := input{buttons: uint32(i % 7 * 9), move: vector{1, float64(i%5-2) / 3, 0}, yaw: float64(i) * 7.3, pitch: -3}
		hero.SetInput(mover.Input{Buttons: mover.Buttons(in.buttons), Yaw: in.yaw, Pitch: in.pitch})
		hero.Move(in.move)
		for range 10 {
			must(0, own.Advance(mover.Second/60))
		}
		g.play(in, 10)
		for e := (event{}); ok(PollEvents(g.sim, pointer(&e), 1)) > 0; {
			kinds[named(e.kind)] = true
		}
	}
	var hash uint64
	if ok(Hash(g.sim, g.hero, pointer(&hash))); hash != hero.Hash() || !kinds["jumped"] || !kinds["landed"] {
		t.Errorf("the hash is %x, want %x; the events were %v", hash, hero.Hash(), kinds)
	}
}

func TestAFaultInAFileHasItsLine(t *testing.T) {
	code := SetLoad(filesOf(`sets\hero.yaml`, "extends: base.yaml", "sets/base.yaml", "extends: cmc\nsettings:\n  max_walk_sped: 3\n"), text("./sets/hero.yaml"))
	var place placeInFile
	if ok(ErrorPlace(code, pointer(&place))); -code&15 != int32(errorFile) || named(place.file) != "sets/base.yaml" || place.line != 3 || !strings.Contains(messageOf(code), "max_walk_speed") {
		t.Errorf("got %q at %+v", messageOf(code), place)
	}
	room := [8]byte{7: 1}
	if need := ErrorMessage(code, pointer(&room), 7); int(need) != len(messageOf(code))+1 || string(room[:]) != "sets/b\x00\x01" {
		t.Errorf("a short buffer has %q, and %d bytes are needed", room, need)
	}
}

func TestMisuseIsAnErrorOfItsKind(t *testing.T) {
	g, nan := start(0, "course", "parkour", 2), math.NaN()
	freed, gone := ok(SimCreate(g.level, 0, 0)), ok(Join(g.sim, g.set, nil))
	ok(Free(freed))
	ok(Leave(g.sim, gone))
	before := g.play(input{}, 30)
	client := ok(ClientCreate(g.level, g.set, 0, 0))
	for kind, results := range map[errorKind][]int32{
		errorHandle: {
			Tick(freed), Free(freed), Tick(0), Tick(-1), Tick(g.set), Join(g.sim, g.level, nil), Leave(g.sim, gone), SetLoad(g.sim, text("cmc")),
			SetInputs(g.sim, pointer(&[2]input{{id: g.hero, move: vector{1}}, {id: gone}}), 2), RemovePiece(g.sim, 0), PushBody(g.sim, 1, 0, 1, 0),
			PosePieces(g.sim, pointer(&piecePose{id: 1}), 1), PiecePoints(g.sim, 9999, nil, 0), Animation(client, 1, 0, pointer(&animationData{})), Hash(client, 1, nil),
		},
		errorArgument: {
			Characters(g.sim, nil, 1), Characters(g.sim, pointer(&character{}), -1), Hash(g.sim, g.hero, nil), SetLoad(0, nil), SimCreate(g.level, 9, 0), SimCreate(g.level, 0, nan),
			Update(g.sim, nan), Update(g.sim, -1), SetInputs(g.sim, pointer(&input{id: g.hero, yaw: nan}), 1), Command(g.sim, g.hero, launch, nil, nan, 0, 0),
			Command(g.sim, g.hero, 99, nil, 0, 0, 0), Command(g.sim, g.hero, setVar, nil, 0, 0, 0), Join(g.sim, g.set, pointer(&spawn{yaw: nan})), Button(g.sim, g.hero, text("fly")),
			Trigger(g.sim, g.hero, text("dash"), text("[")), Read(g.sim, g.hero, nil, nil), AddPiece(g.sim, pieceStatic, nil, pointer(&[9]float32{0: float32(nan)}), 3, nil, 0),
			AddPiece(g.sim, pieceRigidBody, nil, nil, 0, nil, 1), FilesAdd(filesOf(), text("../x"), nil, 0), Cast(g.sim, nil, nil, 0, nil), SendMessage(client, nil, 0, 1),
			FilesAddTriangles(filesOf(), text("a.glb"), 0, pointer(&[9]float32{}), 3, pointer(&[3]uint32{0, 1, 3}), 3), ClientCreate(g.level, g.set, 0, 2),
		},
		errorUnsupported: {Tick(client), Join(client, g.set, nil), Leave(client, 1), PollPacket(g.sim, nil, 0), RemovePiece(client, 1)},
		errorFile:        {SetLoad(filesOf(), text("none.yaml")), SetUnbundle(text("junk"), 4), LevelUnbundle(nil, 0)},
	} {
		for i, result := range results {
			if result >= 0 || errorKind(-result&15) != kind {
				t.Errorf("misuse %d of the kind %d gives %d: %s", i, kind, result, messageOf(result))
			}
		}
	}
	ok(Free(g.level))
	ok(Free(g.set))
	ok(Tick(g.sim))
	var after character
	if count := Characters(g.sim, pointer(&after), 1); count != 1 || after != before {
		t.Errorf("misuse has left %d characters, and %+v in place of %+v", count, after, before)
	}
}

func TestASecondThreadIsToldThatTheSimIsBusy(t *testing.T) {
	g := start(0, "course", "cmc", 0)
	withSim(g.sim, func(*sim) (int32, error) {
		if tick, free := Tick(g.sim), Free(g.sim); -tick&15 != int32(errorBusy) || -free&15 != int32(errorBusy) {
			t.Errorf("got %q and %q", messageOf(tick), messageOf(free))
		}
		return 0, nil
	})
	var threads sync.WaitGroup
	for thread := range 4 {
		threads.Go(func() {
			for i := range 300 {
				if thread == 0 && i > 250 {
					Free(g.sim)
				}
				if result := Tick(g.sim); result < 0 && -result&15 != int32(errorBusy) && -result&15 != int32(errorHandle) {
					t.Error(messageOf(result))
				}
			}
		})
	}
	threads.Wait()
}

func TestAFrameAllocatesNothing(t *testing.T) {
	g := start(0, "course", "third_person", 3)
	var out struct {
		in     input
		c      character
		events [8]event
		data   animationData
		pose   piecePose
		hit    hit
	}
	out.in, out.pose.id = input{id: g.hero, move: vector{0.1, 0, 0}}, 1
	frame := func() {
		out.in.buttons ^= 1
		ok(SetInputs(g.sim, pointer(&out.in), 1))
		ok(Update(g.sim, 0.01))
		ok(Characters(g.sim, pointer(&out.c), 1))
		ok(PollEvents(g.sim, pointer(&out.events), 8))
		ok(Animation(g.sim, g.hero, 1, pointer(&out.data)))
		ok(Pieces(g.sim, nil, 0))
		ok(PiecePoses(g.sim, pointer(&out.pose), 1))
		ok(Cast(g.sim, pointer(&out.c.position), pointer(&out.c.position), 0.2, pointer(&out.hit)))
	}
	for range 400 {
		frame()
	}
	if n := testing.AllocsPerRun(200, frame); n != 0 {
		t.Errorf("%v allocations in a frame", n)
	}
}

func TestAClientPredictsAgainstAServerAndCarriesMessages(t *testing.T) {
	level, design := must(defs.LoadLevel("course")), must(defs.Loader{}.LoadDesign("parkour"))
	own := mover.NewSim(level.NewWorld(), mover.Options{})
	server := must(rollback.NewServer(own, rollback.ServerOptions{Sets: []*mover.Set{design.Set}}))
	setBundle, levelBundle := design.Bundle(), level.Bundle()
	client := ok(ClientCreate(ok(LevelUnbundle(pointer(&levelBundle[0]), int32(len(levelBundle)))), ok(SetUnbundle(pointer(&setBundle[0]), int32(len(setBundle)))), 3, 0))
	deliver := func(packet []byte) { ok(ReceivePacket(client, pointer(&packet[0]), int32(len(packet)), 0)) }
	away := level.Spawn()
	away.Position[1] += 200
	must(own.Join(design.Set, away))
	peer, hero := server.Accept(deliver), must(own.Join(design.Set, level.Spawn()))
	peer.Control(hero)
	var channel *messages.Channel
	channel = messages.New(deliver, messages.Options{OnMessage: func(m []byte) { must(0, channel.Send(append([]byte("re: "), m...))) }})
	ok(SendMessage(client, text("hello"), 5, 1))
	var stats clientStats
	var room [rollback.MaxPacket]byte
	for now := time.Duration(0); now < 2*time.Second; now += 10 * time.Millisecond {
		if ok(ClientStatus(client, pointer(&stats))); stats.player != 0 && now < time.Second {
			ok(SetInputs(client, pointer(&input{id: stats.player, move: vector{0.5, 0, 0}}), 1))
		} else if stats.player != 0 {
			ok(SetInputs(client, pointer(&input{id: stats.player}), 1))
		}
		ok(Update(client, 0.01))
		for size := ok(PollPacket(client, pointer(&room), rollback.MaxPacket)); size > 0; size = ok(PollPacket(client, pointer(&room), rollback.MaxPacket)) {
			if messages.Owns(room[:size]) {
				channel.Receive(now, room[:size])
			} else {
				peer.Receive(now, room[:size])
			}
		}
		must(0, server.Update(now))
		must(0, channel.Update(now, 0))
	}
	var seen [2]character
	if count := Characters(client, pointer(&seen), 2); count != 2 || seen[1].flags != flagGrounded|flagPlayer || seen[0].flags != flagGrounded || stats.corrections != 0 || stats.joined != 1 {
		t.Fatalf("it sees %d: %+v, with %+v", count, seen, stats)
	}
	if hero.Position().X() > level.Spawn().Position.X()-100 {
		t.Errorf("Unity's +X has taken it to %v", hero.Position())
	}
	wantNear(t, "the player", seen[1].position, conventions[3].out(hero.State().Position()), 1e-9)
	if short, size := PollMessage(client, pointer(&room), 3), PollMessage(client, pointer(&room), 99); short != 9 || string(room[:size]) != "re: hello" {
		t.Errorf("the answer is %q", room[:size])
	}
	peer.Close("time is up")
	if code := Update(client, 0.01); -code&15 != int32(errorDisconnected) || !strings.Contains(messageOf(code), "time is up") {
		t.Errorf("after the close: %s", messageOf(code))
	}
}
