using System;
using System.Collections.Generic;

namespace Footwork
{
    /// <summary>
    /// Characters in a level. It takes one call at a time, from any thread, and a frame's calls make no garbage.
    /// A client steers only its player, and changes nothing else.
    /// </summary>
    public class Sim : Resource
    {
        readonly Dictionary<int, Character> characters = new Dictionary<int, Character>();
        CharacterState[] states = new CharacterState[16];
        int stateCount = -1; // until they are read

        /// <summary>Makes a sim that plays offline.</summary>
        public Sim(Level level, Axes axes, double tickRate = 60) : this(Native.fw_sim_create(HandleOf(level, nameof(level)), axes, tickRate), level, axes) { }

        internal Sim(int result, Level level, Axes axes) : base(result)
        {
            Bridge = level?.Bridge;
            Axes = axes;
        }

        public Axes Axes { get; }

        internal PhysicsBridge Bridge { get; }

        /// <summary>Call this once a frame. It steps the ticks that are due.</summary>
        public void Update(double elapsedSeconds) => Changed(Native.fw_update(Handle, elapsedSeconds));

        /// <summary>Steps an offline sim by exactly one tick.</summary>
        public void Tick() => Changed(Native.fw_tick(Handle));

        internal int Changed(int result)
        {
            stateCount = -1;
            return Check(result);
        }

        /// <summary>Finds one of the level's places. With no name, it is where characters start.</summary>
        public Spawn Place(string name = null)
        {
            Check(Native.fw_place(Handle, name, out Spawn spawn));
            return spawn;
        }

        /// <summary>Adds a character.</summary>
        public Character Join(MovementSet set, Spawn? at = null) =>
            Character(Changed(Keeping(Native.fw_join(Handle, HandleOf(set, nameof(set)), OrNull(at)), set)));

        internal static Spawn[] OrNull(Spawn? at) => at.HasValue ? new[] { at.Value } : null;

        /// <summary>The character of an id.</summary>
        public Character Character(int id)
        {
            lock (characters)
            {
                if (!characters.TryGetValue(id, out Character known))
                {
                    ForgetThoseWhoLeft();
                    characters[id] = known = new Character(this, id);
                }
                return known;
            }
        }

        void ForgetThoseWhoLeft()
        {
            if (characters.Count > 2 * states.Length)
            {
                var old = new Dictionary<int, Character>(characters);
                characters.Clear();
                foreach (CharacterState state in Characters)
                {
                    if (old.TryGetValue(state.Id, out Character kept))
                    {
                        characters[state.Id] = kept;
                    }
                }
            }
        }

        /// <summary>Every character, or on a client those in view, in order of id. They last until the next update.</summary>
        public ArraySegment<CharacterState> Characters
        {
            get
            {
                int handle = Handle, count = stateCount;
                CharacterState[] room = states;
                while (count < 0 || count > room.Length)
                {
                    room = count > room.Length ? new CharacterState[2 * count] : room;
                    count = Check(Native.fw_characters(handle, ref room[0], room.Length)); // Mono would copy an array, both ways
                }
                states = room;
                stateCount = count;
                return new ArraySegment<CharacterState>(room, 0, count);
            }
        }

        /// <summary>Gives many characters their whole input in one call.</summary>
        public void SetInputs(CharacterInput[] inputs, int? count = null)
        {
            int given = Library.CountOf(inputs, count, nameof(inputs));
            if (given > 0)
            {
                Check(Native.fw_set_inputs(Handle, ref inputs[0], given));
            }
        }

        /// <summary>Takes the oldest event, if there is one.</summary>
        public bool PollEvent(out CharacterEvent oldest) => Check(Native.fw_poll_events(Handle, out oldest, 1)) > 0;

        /// <summary>The pieces of the world, in order of id.</summary>
        public Piece[] GetPieces() => Library.ReadAll<Piece>((pieces, capacity) => Check(Native.fw_pieces(Handle, pieces, capacity)));

        /// <summary>A piece's points about its own origin, as three floats each: a line's, or else its triangles' corners.</summary>
        public float[] GetPoints(int piece) => Library.ReadAll<float>((points, capacity) => 3 * Check(Native.fw_piece_points(Handle, piece, points, capacity / 3)));

        /// <summary>Fills in where to draw the pieces whose ids these have.</summary>
        public void ReadPoses(PiecePose[] poses, int? count = null) => Check(Native.fw_piece_poses(Handle, poses, Library.CountOf(poses, count, nameof(poses))));

        /// <summary>Adds triangles in the next tick, as a static piece, a platform or a rigid body with a mass in kg. It returns the id.</summary>
        public int AddPiece(PieceKind kind, float[] points, Vec3 position = default(Vec3), Quat rotation = default(Quat), string tag = null, double mass = 0)
        {
            var pose = new PiecePose { Position = position, Rotation = rotation };
            return Check(Native.fw_add_piece(Handle, kind, tag, points, Library.PointsIn(points, nameof(points)), ref pose, mass));
        }

        /// <summary>Says where platforms are at the end of the next tick.</summary>
        public void PosePieces(PiecePose[] poses, int? count = null) => Check(Native.fw_pose_pieces(Handle, poses, Library.CountOf(poses, count, nameof(poses))));

        public void RemovePiece(int piece) => Check(Native.fw_remove_piece(Handle, piece));

        /// <summary>Gives a rigid body an impulse at its centre, in kg times a velocity.</summary>
        public void PushBody(int piece, Vec3 impulse) => Check(Native.fw_push_body(Handle, piece, impulse.X, impulse.Y, impulse.Z));

        /// <summary>Casts a ray at the level, or a sphere, as for a camera.</summary>
        public bool Cast(Vec3 from, Vec3 delta, out Hit hit, double radius = 0)
        {
            hit = default(Hit);
            return Check(Native.fw_cast(Handle, ref from, ref delta, radius, out hit)) > 0;
        }
    }
}
