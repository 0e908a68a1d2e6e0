using System;
using System.Linq;
using System.Text;

namespace Footwork.Tests
{
    static class MatchTests
    {
        public static void AHostAndAClientShareTheGamesPhysicsAndMessages()
        {
            const string token = "sixteen-characters";
            Level level = Level.FromPhysics(Axes.Unity, new Floor());
            var host = new Host("127.0.0.1:0", level, MovementSet.Load("third_person"), Axes.Unity, new HostOptions { Token = token, Model = NetworkModel.SavedMoves });
            Want.Error(ErrorKind.Refused, () => Client.Connect(host.Url, Axes.Unity));
            Client client = Client.Connect(host.Url, Axes.Unity, new ConnectOptions { Ticket = token, Transport = Transport.WebSocket }, level);
            client.Send(Encoding.UTF8.GetBytes("hello"));
            string heard = null;
            Want.Eventually("an answer, and a walk", () =>
            {
                host.Update(0);
                while (host.PollPlayers(out PlayerEvent e, out ArraySegment<byte> bytes))
                {
                    if (e.Kind == PlayerEventKind.Message)
                    {
                        host.Send(Host.Everyone, bytes.Array, count: bytes.Count);
                    }
                }
                client.Player?.Move(new Vec3(0, 0, 1));
                client.Update(0);
                heard = client.PollMessage(out ArraySegment<byte> message) ? Encoding.UTF8.GetString(message.ToArray()) : heard;
                return heard == "hello" && host.Characters.Any(c => c.Grounded && c.Feet.Z > 1);
            });
            Want.Error(ErrorKind.Unsupported, () => client.Player.Teleport(new Vec3()));
            host.Kick(1, "time is up");
            host.Dispose();
            FootworkException end = Want.Error(ErrorKind.Disconnected, () => Want.Eventually("the end", () => { client.Update(0); return false; }));
            Want.That(end.Message.Contains("time is up") || end.Message.Contains("stopping"), "the reason, and not: " + end.Message);
        }

        public static void AControllerJoinsInTheBackground()
        {
            var host = new Host("127.0.0.1:0", Level.Load("course"), MovementSet.Load("parkour"), Axes.Godot);
            Vec3 start = host.Place().Position;
            using (var player = new PlayerController(Axes.Godot, host.Url, new ConnectOptions()))
            {
                Want.Eventually("a step forward", () =>
                {
                    host.Update(0);
                    return player.Step(0, 0, 1) && player.State.Position.Z < start.Z - 1;
                });
            }
            Want.Eventually("the player to leave", () =>
            {
                host.Update(0);
                return host.PollPlayers(out PlayerEvent e, out _) && e.Kind == PlayerEventKind.Left;
            });
        }

        public static void AClientOnTheGamesTransportAsksToJoin()
        {
            var client = new PacketClient(Level.Load("course"), MovementSet.Load("cmc"), Axes.Unity);
            client.Update(0.01);
            Want.That(client.PollPacket(out _) && client.Player == null && !client.Stats.Joined, "a packet");
            client.Receive(new byte[] { 1, 2, 3 });
            client.Restart();
            Want.That(!client.PollPacket(out _), "none after a restart");
        }
    }
}
