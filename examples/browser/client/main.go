//go:build js && wasm

// Command client is a rollback client for a page. The page owns the connection and the
// drawing, and calls footworkJoin; page/main.js has the types.
package main

import (
	"cmp"
	"errors"
	"syscall/js"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/messages"
	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

type object = map[string]any

func main() {
	js.Global().Set("footworkJoin", export(func(args []js.Value) any {
		client, err := join(bytesOf(args[0]), bytesOf(args[1]))
		if err != nil {
			return object{"error": err.Error()}
		}
		return client
	}))
	select {}
}

func join(setBundle, levelBundle []byte) (object, error) {
	design, badSet := defs.Loader{}.UnbundleDesign(setBundle)
	level, badLevel := defs.UnbundleLevel(levelBundle)
	if err := cmp.Or(badSet, badLevel); err != nil {
		return nil, err
	}
	var link js.Value // the page's send, from the first frame on
	send := func(packet []byte) {
		if array := js.Global().Get("Uint8Array").New(len(packet)); link.Truthy() {
			js.CopyBytesToJS(array, packet)
			link.Invoke(array)
		}
	}
	client, err := rollback.NewClient(level.NewWorld(), send, rollback.ClientOptions{Sets: []*mover.Set{design.Set}})
	if err != nil {
		return nil, err
	}
	start, channel := time.Now(), messages.New(send, messages.Options{}) // a game gives it OnMessage
	onPacket := export(func(args []js.Value) any {
		if packet := bytesOf(args[0]); messages.Owns(packet) {
			channel.Receive(time.Since(start), packet)
		} else {
			client.Receive(time.Since(start), packet)
		}
		return nil
	})
	onFrame := export(func(args []js.Value) any {
		link = args[1]
		if err := channel.Update(time.Since(start), client.Stats().RoundTrip); err != nil {
			return object{"error": err.Error(), "refused": true}
		}
		return frame(client, time.Since(start), args[0])
	})
	var release js.Func
	release = export(func([]js.Value) any { onPacket.Release(); onFrame.Release(); release.Release(); return nil })
	return object{"pieces": pieces(client), "receive": onPacket, "frame": onFrame, "release": release}, nil
}

// frame gives the client its input, and returns what to draw.
func frame(client *rollback.Client, now time.Duration, input js.Value) object {
	if player := client.Player(); player != nil {
		player.Move(mgl64.Vec3{input.Get("x").Float(), input.Get("y").Float(), 0})
		player.Look(input.Get("yaw").Float(), 0)
		_ = player.RequestMode(mover.ModeName(input.Get("mode").String())) // the set may have no such mode
		for _, button := range player.Set().Buttons() {
			player.Hold(player.Set().Button(button.Name), input.Get("held").Call("includes", button.Name).Bool())
		}
	}
	if err := client.Update(now); err != nil {
		return object{"error": err.Error(), "refused": errors.Is(err, rollback.ErrRefused)}
	}
	var characters, poses []any
	if player := client.Player(); player != nil {
		characters = append(characters, character(client.Pose(), player.Mode(), client.Ragdoll(player.ID(), nil)))
		for _, other := range client.Others() {
			characters = append(characters, character(other.Pose, other.Mode, client.Ragdoll(other.ID, nil)))
		}
	}
	bodies := 0
	for id := range client.World().Pieces(0) {
		if client.Predicts(id) {
			bodies++
		}
		pose, _ := client.BodyPose(id)
		at, turn := pose.Position, pose.Rotation
		poses = append(poses, []any{at.X, at.Y, at.Z, turn.X, turn.Y, turn.Z, turn.W})
	}
	stats := client.Stats()
	_, confirmed := client.Confirmed()
	return object{
		"characters": characters, "poses": poses, "confirmed": confirmed, "ahead": client.Tick() - confirmed,
		"bodies": bodies, "corrections": stats.Corrections + stats.BodyCorrections, "lateInputs": stats.LateInputs, "roundTrip": stats.RoundTrip.Milliseconds(),
	}
}

func character(pose mover.Pose, mode mover.ModeName, ragdoll []mover.Limb) object {
	var limbs []any
	for _, l := range ragdoll {
		from, to := l.Apply(geom.V(0, 0, l.Radius-l.HalfHeight)), l.Apply(geom.V(0, 0, l.HalfHeight-l.Radius))
		limbs = append(limbs, []any{from.X, from.Y, to.X, to.Y, l.Radius})
	}
	facing := pose.Rotation.Rotate(mgl64.Vec3{1, 0, 0})
	return object{
		"feet": []any{pose.Feet[0], pose.Feet[1], pose.Feet[2]}, "facing": []any{facing[0], facing[1]},
		"radius": pose.Radius, "mode": string(mode), "limbs": limbs,
	}
}

// pieces lists each piece's triangles about its own origin, in the order of a frame's poses.
func pieces(client *rollback.Client) (all []any) {
	for _, piece := range client.World().Pieces(0) {
		var triangles []any
		for i := 0; piece.Mesh != nil && i < piece.Mesh.Len(); i++ {
			var corners []any
			for _, c := range piece.Mesh.Triangle(i) {
				corners = append(corners, []any{c.X, c.Y, c.Z})
			}
			triangles = append(triangles, corners)
		}
		all = append(all, object{"triangles": triangles, "rigid": piece.IsBody()})
	}
	return all
}

func export(f func(args []js.Value) any) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any { return f(args) })
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
