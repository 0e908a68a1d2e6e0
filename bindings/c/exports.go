// Command c is the C library, which footwork.h documents. Build it with
//
//	go build -buildmode=c-shared -o libfootwork.so ./bindings/c
package main

import "C"

import (
	"unsafe"

	"github.com/footwork-go/footwork/internal/ffi"
)

func main() {}

//export fw_error_message
func fw_error_message(code int32, text unsafe.Pointer, capacity int32) int32 {
	return ffi.ErrorMessage(code, text, capacity)
}

//export fw_error_place
func fw_error_place(code int32, place unsafe.Pointer) int32 { return ffi.ErrorPlace(code, place) }

//export fw_name
func fw_name(name int32) unsafe.Pointer { return ffi.Name(name) }

//export fw_free
func fw_free(handle int32) int32 { return ffi.Free(handle) }

//export fw_files_create
func fw_files_create() int32 { return ffi.FilesCreate() }

//export fw_files_add
func fw_files_add(files int32, name, bytes unsafe.Pointer, size int32) int32 {
	return ffi.FilesAdd(files, name, bytes, size)
}

//export fw_files_add_triangles
func fw_files_add_triangles(files int32, name unsafe.Pointer, axes int32, positions unsafe.Pointer, vertexCount int32, indices unsafe.Pointer, indexCount int32) int32 {
	return ffi.FilesAddTriangles(files, name, axes, positions, vertexCount, indices, indexCount)
}

//export fw_set_load
func fw_set_load(files int32, name unsafe.Pointer) int32 { return ffi.SetLoad(files, name) }

//export fw_level_load
func fw_level_load(files int32, name unsafe.Pointer) int32 { return ffi.LevelLoad(files, name) }

//export fw_set_unbundle
func fw_set_unbundle(bytes unsafe.Pointer, size int32) int32 { return ffi.SetUnbundle(bytes, size) }

//export fw_level_unbundle
func fw_level_unbundle(bytes unsafe.Pointer, size int32) int32 { return ffi.LevelUnbundle(bytes, size) }

//export fw_warnings
func fw_warnings(handle int32, text unsafe.Pointer, capacity int32) int32 {
	return ffi.Warnings(handle, text, capacity)
}

//export fw_sim_create
func fw_sim_create(level, axes int32, tickRate float64) int32 {
	return ffi.SimCreate(level, axes, tickRate)
}

//export fw_update
func fw_update(sim int32, elapsed float64) int32 { return ffi.Update(sim, elapsed) }

//export fw_tick
func fw_tick(sim int32) int32 { return ffi.Tick(sim) }

//export fw_place
func fw_place(sim int32, name, spawn unsafe.Pointer) int32 { return ffi.Place(sim, name, spawn) }

//export fw_join
func fw_join(sim, set int32, spawn unsafe.Pointer) int32 { return ffi.Join(sim, set, spawn) }

//export fw_leave
func fw_leave(sim, id int32) int32 { return ffi.Leave(sim, id) }

//export fw_respawn
func fw_respawn(sim, id int32, spawn unsafe.Pointer) int32 { return ffi.Respawn(sim, id, spawn) }

//export fw_swap_set
func fw_swap_set(sim, id, set int32) int32 { return ffi.SwapSet(sim, id, set) }

//export fw_set_inputs
func fw_set_inputs(sim int32, inputs unsafe.Pointer, count int32) int32 {
	return ffi.SetInputs(sim, inputs, count)
}

//export fw_button
func fw_button(sim, id int32, name unsafe.Pointer) int32 { return ffi.Button(sim, id, name) }

//export fw_buttons
func fw_buttons(sim, id int32, names unsafe.Pointer, capacity int32) int32 {
	return ffi.Buttons(sim, id, names, capacity)
}

//export fw_command
func fw_command(sim, id, command int32, name unsafe.Pointer, x, y, z float64) int32 {
	return ffi.Command(sim, id, command, name, x, y, z)
}

//export fw_trigger
func fw_trigger(sim, id int32, action, arguments unsafe.Pointer) int32 {
	return ffi.Trigger(sim, id, action, arguments)
}

//export fw_mount
func fw_mount(sim, id, mount int32, x, y, z float64, steers int32) int32 {
	return ffi.Mount(sim, id, mount, x, y, z, steers)
}

//export fw_characters
func fw_characters(sim int32, characters unsafe.Pointer, capacity int32) int32 {
	return ffi.Characters(sim, characters, capacity)
}

//export fw_hash
func fw_hash(sim, id int32, hash unsafe.Pointer) int32 { return ffi.Hash(sim, id, hash) }

//export fw_read
func fw_read(sim, id int32, name, value unsafe.Pointer) int32 { return ffi.Read(sim, id, name, value) }

//export fw_poll_events
func fw_poll_events(sim int32, events unsafe.Pointer, capacity int32) int32 {
	return ffi.PollEvents(sim, events, capacity)
}

//export fw_animation
func fw_animation(sim, id, predict int32, data unsafe.Pointer) int32 {
	return ffi.Animation(sim, id, predict, data)
}

//export fw_ragdoll
func fw_ragdoll(sim, id int32, limbs unsafe.Pointer, capacity int32) int32 {
	return ffi.Ragdoll(sim, id, limbs, capacity)
}

//export fw_pieces
func fw_pieces(sim int32, pieces unsafe.Pointer, capacity int32) int32 {
	return ffi.Pieces(sim, pieces, capacity)
}

//export fw_piece_points
func fw_piece_points(sim, piece int32, points unsafe.Pointer, capacity int32) int32 {
	return ffi.PiecePoints(sim, piece, points, capacity)
}

//export fw_piece_poses
func fw_piece_poses(sim int32, poses unsafe.Pointer, count int32) int32 {
	return ffi.PiecePoses(sim, poses, count)
}

//export fw_add_piece
func fw_add_piece(sim, kind int32, tag, points unsafe.Pointer, pointCount int32, pose unsafe.Pointer, mass float64) int32 {
	return ffi.AddPiece(sim, kind, tag, points, pointCount, pose, mass)
}

//export fw_pose_pieces
func fw_pose_pieces(sim int32, poses unsafe.Pointer, count int32) int32 {
	return ffi.PosePieces(sim, poses, count)
}

//export fw_remove_piece
func fw_remove_piece(sim, piece int32) int32 { return ffi.RemovePiece(sim, piece) }

//export fw_push_body
func fw_push_body(sim, piece int32, x, y, z float64) int32 { return ffi.PushBody(sim, piece, x, y, z) }

//export fw_cast
func fw_cast(sim int32, from, delta unsafe.Pointer, radius float64, hit unsafe.Pointer) int32 {
	return ffi.Cast(sim, from, delta, radius, hit)
}

//export fw_client_create
func fw_client_create(level, set, axes, model int32) int32 {
	return ffi.ClientCreate(level, set, axes, model)
}

//export fw_client_add_set
func fw_client_add_set(sim, set int32) int32 { return ffi.ClientAddSet(sim, set) }

//export fw_client_restart
func fw_client_restart(sim int32) int32 { return ffi.ClientRestart(sim) }

//export fw_receive_packet
func fw_receive_packet(sim int32, bytes unsafe.Pointer, size int32, after float64) int32 {
	return ffi.ReceivePacket(sim, bytes, size, after)
}

//export fw_poll_packet
func fw_poll_packet(sim int32, bytes unsafe.Pointer, capacity int32) int32 {
	return ffi.PollPacket(sim, bytes, capacity)
}

//export fw_connect
func fw_connect(address unsafe.Pointer, axes int32, options unsafe.Pointer) int32 {
	return ffi.Connect(address, axes, options)
}

//export fw_send_message
func fw_send_message(sim int32, bytes unsafe.Pointer, size, reliable int32) int32 {
	return ffi.SendMessage(sim, bytes, size, reliable)
}

//export fw_poll_message
func fw_poll_message(sim int32, bytes unsafe.Pointer, capacity int32) int32 {
	return ffi.PollMessage(sim, bytes, capacity)
}

//export fw_client_status
func fw_client_status(sim int32, stats unsafe.Pointer) int32 { return ffi.ClientStatus(sim, stats) }

//export fw_host
func fw_host(address unsafe.Pointer, level, set, axes int32, options unsafe.Pointer) int32 {
	return ffi.Host(address, level, set, axes, options)
}

//export fw_host_url
func fw_host_url(sim int32, text unsafe.Pointer, capacity int32) int32 {
	return ffi.HostURL(sim, text, capacity)
}

//export fw_poll_host
func fw_poll_host(sim int32, event, bytes unsafe.Pointer, capacity int32) int32 {
	return ffi.PollHost(sim, event, bytes, capacity)
}

//export fw_send_to
func fw_send_to(sim, player int32, bytes unsafe.Pointer, size, reliable int32) int32 {
	return ffi.SendTo(sim, player, bytes, size, reliable)
}

//export fw_control
func fw_control(sim, player, id int32) int32 { return ffi.Control(sim, player, id) }

//export fw_kick
func fw_kick(sim, player int32, reason unsafe.Pointer) int32 { return ffi.Kick(sim, player, reason) }

//export fw_level_with_physics
func fw_level_with_physics(level, axes int32, physics unsafe.Pointer) int32 {
	return ffi.LevelWithPhysics(level, axes, physics, callHost)
}

//export fw_name_of
func fw_name_of(text unsafe.Pointer) int32 { return ffi.NameOf(text) }
