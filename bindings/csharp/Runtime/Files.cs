using System.Text;

namespace Footwork
{
    /// <summary>A folder in memory, for a set or a level and all that it names.</summary>
    public sealed class Files : Resource
    {
        public Files() : base(Native.fw_files_create()) { }

        /// <summary>Copies a file in, in place of any of that name.</summary>
        public Files Add(string name, byte[] bytes)
        {
            Check(Native.fw_files_add(Handle, name, bytes, Library.CountOf(bytes, null, nameof(bytes))));
            return this;
        }

        public Files Add(string name, string text) => Add(name, Encoding.UTF8.GetBytes(Library.NotNull(text, nameof(text))));

        /// <summary>Adds the engine's triangles as a mesh file, whose name ends in .glb. With no indices, each three vertices are one.</summary>
        public Files AddTriangles(string name, Axes axes, float[] positions, int[] indices = null)
        {
            Check(Native.fw_files_add_triangles(Handle, name, axes, positions, Library.PointsIn(positions, nameof(positions)), indices, indices?.Length ?? 0));
            return this;
        }
    }
}
