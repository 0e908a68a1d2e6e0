namespace Footwork
{
    /// <summary>What characters move in. Any number of sims can start from one.</summary>
    public sealed class Level : Resource
    {
        Level(int result) : base(result) { }

        internal PhysicsBridge Bridge { get; private set; }

        /// <summary>Loads a built-in level such as "course", or a file. With no files, it reads the disk.</summary>
        public static Level Load(string name, Files files = null) => new Level(Keeping(Native.fw_level_load(files?.Handle ?? 0, name), files));

        /// <summary>Loads what a server gives at /level.</summary>
        public static Level Unbundle(byte[] bundle) => new Level(Native.fw_level_unbundle(bundle, Library.CountOf(bundle, null, nameof(bundle))));

        /// <summary>Makes a level of the engine's own triangles, with three floats to a vertex.</summary>
        public static Level FromTriangles(Axes axes, float[] positions, int[] indices = null)
        {
            using (var files = new Files())
            {
                return Load("level.glb", files.AddTriangles("level.glb", axes, positions, indices));
            }
        }

        /// <summary>Makes a level that the game's own physics answers for, beside all that is in another if one is given.</summary>
        public static Level FromPhysics(Axes axes, PhysicsQueries physics, Level beside = null)
        {
            var bridge = new PhysicsBridge(Library.NotNull(physics, nameof(physics)));
            Callbacks callbacks = bridge.Callbacks;
            return new Level(Keeping(Native.fw_level_with_physics(beside?.Handle ?? 0, axes, ref callbacks), beside)) { Bridge = bridge };
        }

        /// <summary>What is allowed but probably not meant: a line for each.</summary>
        public string Warnings => Library.ReadText((text, capacity) => Check(Native.fw_warnings(Handle, text, capacity)));
    }
}
