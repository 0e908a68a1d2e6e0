using System;
using System.Threading;
using System.Threading.Tasks;

namespace Footwork
{
    /// <summary>One player's character, offline or on a server, which a stick and a camera steer.</summary>
    public sealed class PlayerController : IDisposable
    {
        readonly Task<Client> connecting;
        Character offline;
        Sim sim;

        /// <summary>Plays offline, with a level and a set that are built in or on disk.</summary>
        public PlayerController(Axes axes, string level, string set)
        {
            using (Level loadedLevel = Level.Load(level))
            using (MovementSet loadedSet = MovementSet.Load(set))
            {
                Start(axes, loadedLevel, loadedSet, null);
            }
        }

        /// <summary>Plays offline.</summary>
        public PlayerController(Axes axes, Level level, MovementSet set, Spawn? at = null) { Start(axes, level, set, at); }

        /// <summary>Joins a server, without holding up a frame. Step throws if that fails.</summary>
        public PlayerController(Axes axes, string address, ConnectOptions options) { connecting = Client.ConnectAsync(address, axes, options); }

        void Start(Axes axes, Level level, MovementSet set, Spawn? at)
        {
            sim = new Sim(level, axes);
            offline = sim.Join(set, at);
        }

        /// <summary>The sim, for other characters, pieces and events. It is null while it connects.</summary>
        public Sim Sim => sim ?? (connecting.IsCompleted ? sim = connecting.GetAwaiter().GetResult() : null);

        /// <summary>The character, or null until the server has given one.</summary>
        public Character Character => offline ?? (Sim as Client)?.Player;

        /// <summary>Where and how to draw it, after a Step that has returned true.</summary>
        public CharacterState State { get; private set; }

        /// <summary>Holds one of the set's buttons, or lets it go.</summary>
        public void Hold(string button, bool down) => Character?.Hold(button, down);

        /// <summary>
        /// Plays a frame, and returns whether there is a character to draw. The stick is from -1 to 1 each way, as a camera
        /// sees it whose yaw is given in degrees.
        /// </summary>
        public bool Step(double elapsedSeconds, double right, double forward, double cameraYaw = 0)
        {
            if (Sim == null)
            {
                return false;
            }
            Character?.Move(Direction(sim.Axes, right, forward, cameraYaw));
            Character?.Look(cameraYaw);
            sim.Update(elapsedSeconds);
            CharacterState state = State;
            bool there = Character?.TryGetState(out state) ?? false;
            State = state;
            return there;
        }

        static Vec3 Direction(Axes axes, double right, double forward, double yaw)
        {
            double turn = yaw * Math.PI / (axes == Axes.Unity || axes == Axes.Unreal ? 180 : -180); // to the right
            double ahead = forward * Math.Cos(turn) - right * Math.Sin(turn), aside = forward * Math.Sin(turn) + right * Math.Cos(turn);
            switch (axes)
            {
                case Axes.Gltf: return new Vec3(-aside, 0, ahead);
                case Axes.Godot: return new Vec3(aside, 0, -ahead);
                case Axes.Unity: return new Vec3(aside, 0, ahead);
                case Axes.Unreal: return new Vec3(ahead, aside, 0);
                default: return new Vec3(ahead, -aside, 0);
            }
        }

        public void Dispose()
        {
            sim?.Dispose();
            connecting?.ContinueWith(done => done.Result.Dispose(), CancellationToken.None, TaskContinuationOptions.OnlyOnRanToCompletion, TaskScheduler.Default);
        }
    }
}
