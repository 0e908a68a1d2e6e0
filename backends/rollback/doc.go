// Package rollback plays any set online: a [Server] decides where everyone is, and each
// [Client] predicts its own character and is corrected when it was wrong.
//
// It is bytes in, bytes out and the time passed in. It opens no socket and reads no
// clock, so any transport can carry it. Packets may be lost,
// repeated or reordered, and are never larger than [MaxPacket]. The transport must keep
// connections apart and deliver packets undamaged, as QUIC and WebSocket do.
//
// # On the server
//
// Make a Server on a Sim. For each connection, [Server.Accept] gives a [Peer]: hand it the
// packets that arrive, and a character to [Peer.Control]. Call [Server.Update] at least
// once a tick. The game goes on using the Sim and its Components as it would offline.
//
// # On a client
//
// Make a Client with the same level and sets, and hand it the packets that arrive. Each
// frame, give [Client.Player] its input, call [Client.Update], and draw [Client.Pose] and
// [Client.Others]. Draw the world's pieces at [Client.BodyPose]: the rigid bodies near the
// player are predicted, and the rest are interpolated.
//
// # Time
//
// Every now is the time since any fixed moment, such as time.Since(start). The two ends
// need not agree on it. A Server and its Peers belong to one goroutine at a time, and so
// does a Client.
package rollback
