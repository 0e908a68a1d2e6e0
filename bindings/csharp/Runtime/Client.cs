using System;
using System.Threading.Tasks;

namespace Footwork
{
    /// <summary>A sim that predicts against a server. Update throws when the match is over for this player.</summary>
    public class Client : Sim
    {
        internal const int MaxMessage = 65536;

        readonly byte[] message = new byte[MaxMessage];

        internal Client(int result, Level level, Axes axes) : base(result, level, axes) { }

        /// <summary>Joins the match at HOST:PORT or a URL. It takes the server's sets, and its level unless one is given.</summary>
        public static Client Connect(string address, Axes axes, ConnectOptions options = default(ConnectOptions), Level level = null)
        {
            options.level = level?.Handle ?? 0;
            return new Client(Native.fw_connect(address, axes, ref options), level, axes);
        }

        /// <summary>Connects without holding up a frame.</summary>
        public static Task<Client> ConnectAsync(string address, Axes axes, ConnectOptions options = default(ConnectOptions), Level level = null) =>
            Task.Run(() => Connect(address, axes, options, level));

        /// <summary>The player's character, or null while they have none. Ask on every frame, since the server may change it.</summary>
        public Character Player
        {
            get
            {
                int id = Stats.Player;
                return id == 0 ? null : Character(id);
            }
        }

        public ClientStats Stats
        {
            get
            {
                Check(Native.fw_client_status(Handle, out ClientStats stats));
                return stats;
            }
        }

        /// <summary>Gives it one more of the server's sets.</summary>
        public void AddSet(MovementSet set) => Check(Keeping(Native.fw_client_add_set(Handle, HandleOf(set, nameof(set))), set));

        /// <summary>Sends one of the game's own messages.</summary>
        public void Send(byte[] bytes, bool reliable = true, int? count = null) =>
            Check(Native.fw_send_message(Handle, bytes, Library.CountOf(bytes, count, nameof(bytes)), reliable ? 1 : 0));

        /// <summary>Takes the server's next message, if there is one. Its bytes last until the next call of this.</summary>
        public bool PollMessage(out ArraySegment<byte> bytes)
        {
            bytes = new ArraySegment<byte>(message, 0, Check(Native.fw_poll_message(Handle, message, message.Length)));
            return bytes.Count > 0;
        }
    }
}
