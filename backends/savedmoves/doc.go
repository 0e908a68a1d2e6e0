// Package savedmoves plays any set online as Unreal's Character Movement Component does. A [Client] moves
// its character once a frame, saves the move and sends it. The [Server] runs it on arrival, and acknowledges
// it or sends the right state, from which the client replays its later moves.
//
// It is used as package rollback is: bytes in, bytes out and the time passed in. It opens no socket, starts
// no goroutine and reads no clock. Packets may be lost, repeated or reordered.
//
// # Clocks
//
// A player's character is on its own clock, which its moves advance. That clock is behind the server's by a
// round trip and two snapshots, and can never pass it. Client and server both show a move the level as it was
// at that time, so platforms cost no correction.
//
// Every now is the time since any fixed moment. The two ends need not agree on it. A Server and its Peers
// belong to one goroutine at a time, and so does a Client.
package savedmoves
