using System;
using System.Runtime.InteropServices;

namespace Footwork
{
    /// <summary>The functions of footwork.h.</summary>
    internal static class Native
    {
        const string File = "footwork";
        const UnmanagedType Text = UnmanagedType.LPUTF8Str;

        // One thread waits for the library to start. Only then can it guard the others against the collector's signals.
        static Native() { fw_name(0); }

        [DllImport(File)] internal static extern int fw_error_message(int error, [Out] byte[] text, int capacity);
        [DllImport(File)] internal static extern int fw_error_place(int error, out PlaceInFile place);
        [DllImport(File)] internal static extern IntPtr fw_name(int name);
        [DllImport(File)] internal static extern int fw_free(int handle);
        [DllImport(File)] internal static extern int fw_files_create();
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_files_add(int files, [MarshalAs(Text)] string name, byte[] bytes, int size);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_files_add_triangles(int files, [MarshalAs(Text)] string name, Axes axes, float[] positions, int vertexCount, int[] indices, int indexCount);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_set_load(int files, [MarshalAs(Text)] string name);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_level_load(int files, [MarshalAs(Text)] string name);
        [DllImport(File)] internal static extern int fw_set_unbundle(byte[] bytes, int size);
        [DllImport(File)] internal static extern int fw_level_unbundle(byte[] bytes, int size);
        [DllImport(File)] internal static extern int fw_warnings(int handle, [Out] byte[] text, int capacity);
        [DllImport(File)] internal static extern int fw_sim_create(int level, Axes axes, double tickRate);
        [DllImport(File)] internal static extern int fw_update(int sim, double elapsed);
        [DllImport(File)] internal static extern int fw_tick(int sim);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_place(int sim, [MarshalAs(Text)] string name, out Spawn spawn);
        [DllImport(File)] internal static extern int fw_join(int sim, int set, Spawn[] spawn);
        [DllImport(File)] internal static extern int fw_leave(int sim, int id);
        [DllImport(File)] internal static extern int fw_respawn(int sim, int id, Spawn[] spawn);
        [DllImport(File)] internal static extern int fw_swap_set(int sim, int id, int set);
        [DllImport(File)] internal static extern int fw_set_inputs(int sim, ref CharacterInput inputs, int count);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_button(int sim, int id, [MarshalAs(Text)] string name);
        [DllImport(File)] internal static extern int fw_buttons(int sim, int id, [Out] Name[] names, int capacity);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_command(int sim, int id, Command command, [MarshalAs(Text)] string name, double x, double y, double z);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_trigger(int sim, int id, [MarshalAs(Text)] string action, [MarshalAs(Text)] string arguments);
        [DllImport(File)] internal static extern int fw_mount(int sim, int id, int mount, double x, double y, double z, int steers);
        [DllImport(File)] internal static extern int fw_characters(int sim, ref CharacterState characters, int capacity);
        [DllImport(File)] internal static extern int fw_hash(int sim, int id, out ulong hash);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_read(int sim, int id, [MarshalAs(Text)] string name, out Vec3 value);
        [DllImport(File)] internal static extern int fw_poll_events(int sim, out CharacterEvent events, int capacity);
        [DllImport(File)] internal static extern int fw_animation(int sim, int id, int predict, out AnimationData data);
        [DllImport(File)] internal static extern int fw_ragdoll(int sim, int id, [In, Out] Limb[] limbs, int capacity);
        [DllImport(File)] internal static extern int fw_pieces(int sim, [In, Out] Piece[] pieces, int capacity);
        [DllImport(File)] internal static extern int fw_piece_points(int sim, int piece, [Out] float[] points, int capacity);
        [DllImport(File)] internal static extern int fw_piece_poses(int sim, [In, Out] PiecePose[] poses, int count);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_add_piece(int sim, PieceKind kind, [MarshalAs(Text)] string tag, float[] points, int pointCount, [In] ref PiecePose pose, double mass);
        [DllImport(File)] internal static extern int fw_pose_pieces(int sim, PiecePose[] poses, int count);
        [DllImport(File)] internal static extern int fw_remove_piece(int sim, int piece);
        [DllImport(File)] internal static extern int fw_push_body(int sim, int piece, double x, double y, double z);
        [DllImport(File)] internal static extern int fw_cast(int sim, ref Vec3 from, ref Vec3 delta, double radius, out Hit hit);
        [DllImport(File)] internal static extern int fw_client_create(int level, int set, Axes axes, NetworkModel model);
        [DllImport(File)] internal static extern int fw_client_add_set(int sim, int set);
        [DllImport(File)] internal static extern int fw_client_restart(int sim);
        [DllImport(File)] internal static extern int fw_receive_packet(int sim, byte[] bytes, int size, double after);
        [DllImport(File)] internal static extern int fw_poll_packet(int sim, [Out] byte[] bytes, int capacity);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_connect([MarshalAs(Text)] string address, Axes axes, [In] ref ConnectOptions options);
        [DllImport(File)] internal static extern int fw_send_message(int sim, byte[] bytes, int size, int reliable);
        [DllImport(File)] internal static extern int fw_poll_message(int sim, [Out] byte[] bytes, int capacity);
        [DllImport(File)] internal static extern int fw_client_status(int sim, out ClientStats stats);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_host([MarshalAs(Text)] string address, int level, int set, Axes axes, [In] ref HostOptions options);
        [DllImport(File)] internal static extern int fw_host_url(int sim, [Out] byte[] text, int capacity);
        [DllImport(File)] internal static extern int fw_poll_host(int sim, out PlayerEvent found, [Out] byte[] bytes, int capacity);
        [DllImport(File)] internal static extern int fw_send_to(int sim, int player, byte[] bytes, int size, int reliable);
        [DllImport(File)] internal static extern int fw_control(int sim, int player, int id);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_kick(int sim, int player, [MarshalAs(Text)] string reason);
        [DllImport(File)] internal static extern int fw_level_with_physics(int level, Axes axes, [In] ref Callbacks physics);
        [DllImport(File, BestFitMapping = false)] internal static extern int fw_name_of([MarshalAs(Text)] string text);
    }
}
