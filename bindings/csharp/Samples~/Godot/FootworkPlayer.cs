using Footwork;
using Godot;

public partial class FootworkPlayer : Node3D
{
    [Export] public string Level = "course", MovementSet = "third_person", Server = "";
    PlayerController player;

    public override void _EnterTree() => player = Server == "" ? new PlayerController(Axes.Godot, Level, MovementSet) : new PlayerController(Axes.Godot, Server, new ConnectOptions());

    public override void _ExitTree() => player?.Dispose();

    public override void _Process(double delta)
    {
        Vector2 stick = Input.GetVector("ui_left", "ui_right", "ui_down", "ui_up");
        player.Hold("jump", Input.IsActionPressed("ui_accept"));
        if (player.Step(delta, stick.X, stick.Y, GetViewport().GetCamera3D().GlobalRotationDegrees.Y))
        {
            Vec3 p = player.State.Feet;
            Quat q = player.State.Rotation;
            Position = new Vector3((float)p.X, (float)p.Y, (float)p.Z);
            Quaternion = new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
        }
    }
}
