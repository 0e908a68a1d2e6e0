using System;

namespace Footwork
{
    /// <summary>One character of a sim. Input holds until it is changed, and commands act in the next tick.</summary>
    public sealed class Character
    {
        readonly Sim sim;
        CharacterInput input;

        internal Character(Sim sim, int id)
        {
            this.sim = sim;
            Id = input.Id = id;
        }

        public int Id { get; }

        /// <summary>Where and how to draw it.</summary>
        public CharacterState State => TryGetState(out CharacterState state)
            ? state
            : throw new FootworkException(ErrorKind.Handle, "there is no character " + Id, default(PlaceInFile));

        /// <summary>Gives its state, unless it has left or is out of view.</summary>
        public bool TryGetState(out CharacterState state)
        {
            ArraySegment<CharacterState> all = sim.Characters;
            int low = 0;
            for (int high = all.Count; low < high;)
            {
                int middle = (low + high) / 2;
                if (all.Array[middle].Id < Id) { low = middle + 1; } else { high = middle; }
            }
            bool found = low < all.Count && all.Array[low].Id == Id;
            state = found ? all.Array[low] : default(CharacterState);
            return found;
        }

        /// <summary>The hash of its state. A trace writes it as Hash.ToString("x16").</summary>
        public ulong Hash
        {
            get
            {
                sim.Check(Native.fw_hash(sim.Handle, Id, out ulong hash));
                return hash;
            }
        }

        /// <summary>Sets the stick, as a direction in the world of length up to 1.</summary>
        public void Move(Vec3 direction)
        {
            CharacterInput next = input;
            next.Move = direction;
            Give(next);
        }

        /// <summary>Sets where the player looks, in degrees.</summary>
        public void Look(double yaw, double pitch = 0)
        {
            CharacterInput next = input;
            next.Yaw = yaw;
            next.Pitch = pitch;
            Give(next);
        }

        /// <summary>Holds a button or lets it go. A press counts even if it is over before the next tick.</summary>
        public void Hold(string button, bool down)
        {
            CharacterInput next = input;
            next.Buttons = down ? next.Buttons | Button(button) : next.Buttons & ~Button(button);
            Give(next);
        }

        void Give(CharacterInput next)
        {
            sim.Check(Native.fw_set_inputs(sim.Handle, ref next, 1));
            input = next;
        }

        /// <summary>A button's bit, for <see cref="CharacterInput.Buttons"/>.</summary>
        public uint Button(string name) => 1u << sim.Check(Native.fw_button(sim.Handle, Id, name));

        public Name[] GetButtons() => Library.ReadAll<Name>((names, capacity) => sim.Check(Native.fw_buttons(sim.Handle, Id, names, capacity)));

        // The set's own inputs, which a client may give too.
        public void SetAxis(string name, double value) => Do(Command.SetAxis, name, value);
        public void SetVector(string name, Vec3 value) => Do(Command.SetVector, name, value);
        public void RequestMode(string mode) => Do(Command.RequestMode, mode, 0);

        // Commands, which are not for a client.
        public void Teleport(Vec3 position) => Do(Command.Teleport, null, position);
        public void Launch(Vec3 velocity) => Do(Command.Launch, null, velocity);
        public void SetVelocity(Vec3 velocity) => Do(Command.SetVelocity, null, velocity);
        public void SetGravity(Vec3 gravity) => Do(Command.SetGravity, null, gravity);
        public void Face(double yaw) => Do(Command.Face, null, yaw);
        public void SetMode(string mode) => Do(Command.SetMode, mode, 0);
        public void AddModifier(string name) => Do(Command.AddModifier, name, 0);
        public void RemoveModifier(string name) => Do(Command.RemoveModifier, name, 0);
        public void CancelMoves(string name) => Do(Command.CancelMoves, name, 0);
        public void SetVar(string name, double value) => Do(Command.SetVar, name, value);
        public void SetVar(string name, bool value) => Do(Command.SetVar, name, value ? 1 : 0);
        public void SetVar(string name, Vec3 value) => Do(Command.SetVar, name, value);
        public void Override(string setting, double value) => Do(Command.Override, setting, value);
        public void Override(string setting, bool value) => Do(Command.Override, setting, value ? 1 : 0);
        public void ClearOverride(string setting) => Do(Command.ClearOverride, setting, 0);
        public void Dismount() => Do(Command.Dismount, null, 0);
        public void Leave() => sim.Check(Native.fw_leave(sim.Handle, Id));
        public void Respawn(Spawn? at = null) => sim.Check(Native.fw_respawn(sim.Handle, Id, Sim.OrNull(at)));
        public void SwapSet(MovementSet set) => sim.Check(Resource.Keeping(Native.fw_swap_set(sim.Handle, Id, Resource.HandleOf(set, nameof(set))), set));

        /// <summary>Fires an action. Its arguments are JSON, such as {"power": 2}.</summary>
        public void Trigger(string action, string arguments = null) => sim.Check(Native.fw_trigger(sim.Handle, Id, action, arguments));

        /// <summary>Seats it on another, at an offset along that one's own axes.</summary>
        public void Mount(Character mount, Vec3 offset, bool steers = false) =>
            sim.Check(Native.fw_mount(sim.Handle, Id, Library.NotNull(mount, nameof(mount)).Id, offset.X, offset.Y, offset.Z, steers ? 1 : 0));

        void Do(Command command, string name, double value) => Do(command, name, new Vec3(value, 0, 0));

        void Do(Command command, string name, Vec3 value) => sim.Check(Native.fw_command(sim.Handle, Id, command, name, value.X, value.Y, value.Z));

        // The set's variables and named formulas.
        public double ReadNumber(string name) => Read(name, ValueKind.Number).X;
        public bool ReadBool(string name) => Read(name, ValueKind.Bool).X != 0;
        public Vec3 ReadVector(string name) => Read(name, ValueKind.Vector);
        public string ReadText(string name) => Library.TextOf((int)Read(name, ValueKind.Text).X);

        Vec3 Read(string name, ValueKind wanted)
        {
            var kind = (ValueKind)sim.Check(Native.fw_read(sim.Handle, Id, name, out Vec3 value));
            return kind == wanted ? value : throw new FootworkException(ErrorKind.Argument, $"{name} is a {kind}, and not a {wanted}", default(PlaceInFile));
        }

        /// <summary>Describes it for an animator. Ask on every frame. To predict its future costs 60 ticks or more.</summary>
        public AnimationData Animation(bool predict = false)
        {
            sim.Check(Native.fw_animation(sim.Handle, Id, predict ? 1 : 0, out AnimationData data));
            return data;
        }

        /// <summary>Fills in a ragdoll's limbs, the pelvis first, and returns how many it has. Other characters have none.</summary>
        public int ReadRagdoll(Limb[] limbs) => sim.Check(Native.fw_ragdoll(sim.Handle, Id, limbs, Library.CountOf(limbs, null, nameof(limbs))));
    }
}
