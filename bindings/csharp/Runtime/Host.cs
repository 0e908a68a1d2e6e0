using System;

namespace Footwork
{
    /// <summary>A sim that serves a match. Call Update at least once a tick.</summary>
    public sealed class Host : Sim
    {
        /// <summary>In place of a player, for <see cref="Send"/>.</summary>
        public const int Everyone = 0;

        readonly byte[] message = new byte[Client.MaxMessage];

        /// <summary>Listens at HOST:PORT, where port 0 takes a free one. Each player gets a character of the set.</summary>
        public Host(string address, Level level, MovementSet set, Axes axes, HostOptions options = default(HostOptions))
            : base(Keeping(Native.fw_host(address, HandleOf(level, nameof(level)), HandleOf(set, nameof(set)), axes, ref options), set), level, axes) { }

        /// <summary>The address for clients.</summary>
        public string Url => Library.ReadText((text, capacity) => Check(Native.fw_host_url(Handle, text, capacity)));

        /// <summary>Takes the oldest event of the players. The bytes are a message or the reason for leaving, and last until the next call of this.</summary>
        public bool PollPlayers(out PlayerEvent oldest, out ArraySegment<byte> bytes)
        {
            bool found = Check(Native.fw_poll_host(Handle, out oldest, message, message.Length)) > 0;
            bytes = new ArraySegment<byte>(message, 0, found ? oldest.Size : 0);
            return found;
        }

        /// <summary>Sends one of the game's own messages.</summary>
        public void Send(int player, byte[] bytes, bool reliable = true, int? count = null) =>
            Check(Native.fw_send_to(Handle, player, bytes, Library.CountOf(bytes, count, nameof(bytes)), reliable ? 1 : 0));

        /// <summary>Gives a player another character, or none.</summary>
        public void Control(int player, Character character) => Check(Native.fw_control(Handle, player, character?.Id ?? 0));

        /// <summary>Turns a player out, and tells them the reason.</summary>
        public void Kick(int player, string reason) => Check(Native.fw_kick(Handle, player, reason));
    }
}
