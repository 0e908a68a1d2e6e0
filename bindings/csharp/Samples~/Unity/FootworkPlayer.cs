using Footwork;
using UnityEngine;

public sealed class FootworkPlayer : MonoBehaviour
{
    public string level = "course", set = "third_person", server = "";
    PlayerController player;

    void OnEnable() => player = server == "" ? new PlayerController(Axes.Unity, level, set) : new PlayerController(Axes.Unity, server, new ConnectOptions());

    void OnDisable() => player?.Dispose();

    void Update()
    {
        player.Hold("jump", Input.GetButton("Jump"));
        if (player.Step(Time.deltaTime, Input.GetAxis("Horizontal"), Input.GetAxis("Vertical"), Camera.main.transform.eulerAngles.y))
        {
            Vec3 p = player.State.Feet;
            Quat q = player.State.Rotation;
            transform.SetPositionAndRotation(new Vector3((float)p.X, (float)p.Y, (float)p.Z), new Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W));
        }
    }
}
