namespace Footwork
{
    /// <summary>How a character moves.</summary>
    public sealed class MovementSet : Resource
    {
        MovementSet(int result) : base(result) { }

        /// <summary>Loads a built-in set such as "third_person", or a file. With no files, it reads the disk.</summary>
        public static MovementSet Load(string name, Files files = null) => new MovementSet(Keeping(Native.fw_set_load(files?.Handle ?? 0, name), files));

        /// <summary>Loads what a server gives at /set.</summary>
        public static MovementSet Unbundle(byte[] bundle) => new MovementSet(Native.fw_set_unbundle(bundle, Library.CountOf(bundle, null, nameof(bundle))));

        /// <summary>What is allowed but probably not meant: a line for each.</summary>
        public string Warnings => Library.ReadText((text, capacity) => Check(Native.fw_warnings(Handle, text, capacity)));
    }
}
