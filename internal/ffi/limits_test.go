package ffi

import (
	"math"
	"strings"
	"testing"
)

func TestHugeCountsAreRefusedBeforeAnythingIsCopied(t *testing.T) {
	const huge = math.MaxInt32 - 1
	g, files, few := start(0, "course", "cmc", 0), filesOf(), pointer(&[9]float32{})
	for i, code := range []int32{
		AddPiece(g.sim, pieceStatic, nil, few, huge, nil, 0), FilesAdd(files, text("a.glb"), few, huge), SetUnbundle(few, huge), LevelUnbundle(few, huge),
		FilesAddTriangles(files, text("a.glb"), 0, few, huge, nil, 0), FilesAddTriangles(files, text("a.glb"), 0, few, 3, few, huge),
	} {
		if !strings.Contains(messageOf(code), "that a call takes") {
			t.Errorf("call %d: %s", i, messageOf(code))
		}
	}
}

func TestAWrongEditFailsItsOwnCallAndNotTheTick(t *testing.T) {
	g, points := start(0, "course", "cmc", 0), pointer(&[12]float32{0, 0, 0, 100, 0, 0, 0, 100, 0, 0, 0, 100})
	add := func(kind, count int32) int32 {
		return ok(AddPiece(g.sim, kind, nil, points, count, pointer(&piecePose{position: vector{0, 0, 5000}}), 1))
	}
	pose := func(id int32, x float64) int32 {
		return PosePieces(g.sim, pointer(&piecePose{id: id, position: vector{x}}), 1)
	}
	wall, lift, rock := add(pieceStatic, 3), add(piecePlatform, 3), add(pieceRigidBody, 4)
	for tick := range 2 { // while they wait, and once they are there
		gone := add(piecePlatform, 3)
		ok(RemovePiece(g.sim, gone))
		ok(pose(lift, 1))
		ok(PushBody(g.sim, rock, 1, 0, 0))
		for i, code := range []int32{
			pose(wall, 1), pose(rock, 1), pose(lift, 1e300), pose(gone, 1), pose(9999, 1), PushBody(g.sim, lift, 1, 0, 0), PushBody(g.sim, 9999, 1, 0, 0),
			RemovePiece(g.sim, gone), RemovePiece(g.sim, 9999),
		} {
			if code >= 0 {
				t.Errorf("before tick %d, call %d succeeds", tick, i)
			}
		}
		ok(Tick(g.sim))
	}
	if ok(RemovePiece(g.sim, rock)); RemovePiece(g.sim, rock) >= 0 || PushBody(g.sim, rock, 1, 0, 0) >= 0 {
		t.Error("a piece that is about to go can still be edited")
	}
	if ok(Tick(g.sim)); PushBody(g.sim, rock, 1, 0, 0) >= 0 {
		t.Error("a body that has gone can still be pushed")
	}
}
