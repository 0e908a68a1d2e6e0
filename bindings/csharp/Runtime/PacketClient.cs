using System;

namespace Footwork
{
    /// <summary>A client on the game's own transport. Its level, its set and its network model must be the server's.</summary>
    public sealed class PacketClient : Client
    {
        const int MaxPacket = 1200;

        readonly byte[] packet = new byte[MaxPacket];

        public PacketClient(Level level, MovementSet set, Axes axes, NetworkModel model = NetworkModel.Rollback)
            : base(Keeping(Native.fw_client_create(HandleOf(level, nameof(level)), HandleOf(set, nameof(set)), axes, model), set), level, axes) { }

        /// <summary>Starts afresh, for a new connection.</summary>
        public void Restart() => Changed(Native.fw_client_restart(Handle));

        /// <summary>Gives it a packet, which arrived so many seconds after the latest Update.</summary>
        public void Receive(byte[] bytes, int? count = null, double after = 0) =>
            Check(Native.fw_receive_packet(Handle, bytes, Library.CountOf(bytes, count, nameof(bytes)), after));

        /// <summary>Takes the next packet to send, if there is one. Its bytes last until the next call of this.</summary>
        public bool PollPacket(out ArraySegment<byte> bytes)
        {
            bytes = new ArraySegment<byte>(packet, 0, Check(Native.fw_poll_packet(Handle, packet, packet.Length)));
            return bytes.Count > 0;
        }
    }
}
