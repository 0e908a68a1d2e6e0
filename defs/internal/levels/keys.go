package levels

import (
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// Shapes that other files share.
var (
	Point = spec.Shape{Kind: spec.Vector, Min: -world.MaxCoordinate, Max: world.MaxCoordinate}
	Angle = spec.Between(-1e6, 1e6)
)

var (
	cornerKeys = spec.Keys{
		{Name: "min", Shape: Point, Unit: "cm", Required: true, Help: "The corner with the least x, y and z."},
		{Name: "max", Shape: Point, Unit: "cm", Required: true, Help: "The opposite corner."},
	}
	corners  = cornerKeys.Shape().WithName("`{min, max}`")
	patterns = spec.OneOrList(spec.Word("pattern"))
)

// MeshAxisKeys says how to read a mesh file.
var MeshAxisKeys = spec.Keys{
	{Name: "up", Shape: spec.Choice("y", "z"), Default: "y", Help: "The file's up axis."},
	{Name: "unit", Shape: spec.Between(1e-6, 1e6), Unit: "cm", Default: 100.0, Help: "The length of one of the file's units."},
}

var motionKeys = spec.Keys{
	{Name: "sway", Shape: Point, Unit: "cm", Help: "Moves to and fro by sway·sin(2πt/period)."},
	{Name: "period", Shape: spec.Between(0.01, 1e6), Unit: "s", Help: "The time of one whole sway."},
	{Name: "spin", Shape: spec.Between(-36000, 36000), Unit: "°/s", Help: "Turns about the piece's centre."},
	{Name: "axis", Shape: Point, Default: geom.V(0, 0, 1), Help: "What it spins about."},
	{Name: "path", Shape: spec.ListOf(Point), Unit: "cm", Help: "Offsets to travel along, there and back."},
	{Name: "speed", Shape: spec.Between(0.001, 1e6), Unit: "cm/s", Help: "The speed along the path."},
	{Name: "posed", Shape: spec.Shape{Kind: spec.Bool}, Default: false, Help: "The game moves it, and nothing else does."},
}

var (
	bodySize   = spec.Between(physics.MinSize, physics.MaxSize)
	sphereKeys = spec.Keys{
		{Name: "center", Shape: Point, Unit: "cm", Required: true, Help: "Its middle."},
		{Name: "radius", Shape: bodySize, Unit: "cm", Required: true, Help: "Half its width."},
	}
	capsuleKeys = spec.Keys{sphereKeys[0], sphereKeys[1], {Name: "half_height", Shape: bodySize, Unit: "cm", Required: true, Help: "From its middle to a tip."}}
)

// Shapes of how a body moves.
var (
	Velocity = spec.Shape{Kind: spec.Vector, Min: -physics.MaxSpeed, Max: physics.MaxSpeed}
	Spin     = spec.Shape{Kind: spec.Vector, Min: -physics.MaxSpin, Max: physics.MaxSpin}
)

var bodyKeys = spec.Keys{
	{Name: "mass", Shape: spec.Between(physics.MinMass, physics.MaxMass), Unit: "kg", Required: true, Help: "Its mass in kg, spread evenly. It floats if that is under 1,000 kg to the cubic metre."},
	{Name: "friction", Shape: spec.Between(0, 100), Default: physics.DefaultFriction, Help: "On the level it is multiplied by the surface's. Between bodies it is the geometric mean of theirs."},
	{Name: "bounce", Shape: spec.Between(0, 1), Default: 0.0, Help: "The share of its speed that an impact gives back. Between bodies it is the greater of theirs."},
	{Name: "velocity", Shape: Velocity, Unit: "cm/s", Default: geom.Vec3{}, Help: "How it moves at first."},
	{Name: "spin", Shape: Spin, Unit: "°/s", Default: geom.Vec3{}, Help: "How it turns at first, anticlockwise about this vector."},
	{Name: "damping", Shape: spec.Between(0, 1000), Unit: "1/s", Default: 0.0, Help: "How quickly its velocity dies away."},
	{Name: "spin_damping", Shape: spec.Between(0, 1000), Unit: "1/s", Help: "How quickly its spin does. Without it, 0.5 for a sphere or a capsule and 0.05 for the rest."},
	{Name: "rolling_friction", Shape: spec.Between(0, 1), Default: 0.03, Help: "The slope, as rise over run, on which a sphere or a capsule stays put."},
	{Name: "hinge", Shape: spec.OneOrList(hingeKeys.Shape()).WithName("[joint](#joint), or a list"), Help: "Lets it only turn about an axis, as a door does."},
	{Name: "cone", Shape: spec.OneOrList(spec.Shared("joint")).WithName("[joint](#joint), or a list"), Help: "Lets it swing away from the axis too, as a link of a chain does."},
}

var jointAngle = spec.Between(-180, 180)

var coneKeys = spec.Keys{
	{Name: "at", Shape: Point, Unit: "cm", Required: true, Help: "The point that it turns about. It is turned and moved with the piece."},
	{Name: "axis", Shape: Point, Default: geom.V(0, 0, 1), Help: "The direction that it turns about, likewise."},
	{Name: "limits", Shape: spec.ListOf(jointAngle).WithName("two angles, within ±180"), Unit: "°", Help: "The least and the most that it may turn from how it starts, anticlockwise about axis."},
	{Name: "to", Shape: spec.Word("name"), Help: "The other body, with which it then does not collide. Without it, the point is fixed in the level."},
	{Name: "friction", Shape: spec.Between(0, 1e15), Unit: "kg·cm²/s²", Default: 0.0, Help: "The torque that it takes to turn it: 98,000 holds 1 kg at 1 m."},
	{Name: "swing", Shape: spec.Between(0, 180), Unit: "°", Default: 180.0, Help: "For a cone: how far it may swing away from axis."},
}

var hingeKeys = coneKeys[:len(coneKeys)-1]

const maxSteps = 1000

var (
	walker     = nav.DefaultWalker()
	navmeshKey = spec.Key{Name: "navmesh", Shape: spec.Word("path, or `auto`"), Help: "Where characters that find their own way may walk: a mesh file, or made from the level. It is not solid."}
)

// pieceKeys describes a piece. The first fourteen say what kind it is.
var pieceKeys = spec.Keys{
	{Name: "box", Shape: corners, Help: "A solid box."},
	{Name: "ramp", Shape: corners, Help: "A solid wedge in that box, rising along +X."},
	{Name: "stairs", Shape: corners, Help: "A solid flight of steps in that box, rising along +X."},
	{Name: "cylinder", Shape: corners, Help: "A solid upright cylinder in that box."},
	{Name: "sphere", Shape: sphereKeys.Shape().WithName("`{center, radius}`"), Help: "A solid ball."},
	{Name: "capsule", Shape: capsuleKeys.Shape().WithName("`{center, radius, half_height}`"), Help: "A solid upright capsule."},
	{Name: "hull", Shape: spec.ListOf(Point), Unit: "cm", Help: "The least convex solid that holds four or more points. Of over 64, it keeps those that stand out most."},
	{Name: "triangles", Shape: spec.ListOf(spec.ListOf(Point).WithName("three points")), Unit: "cm", Help: "Solid triangles, which block from both sides."},
	{Name: "mesh", Shape: spec.Word("path"), Help: "What an .obj, .gltf or .glb file marks as solid, or else all its triangles."},
	{Name: "water", Shape: corners, Help: "A box of water. Its tag is water unless it is given another."},
	{Name: "volume", Shape: corners, Help: "A box that blocks nothing, for in_volume() and volume()."},
	{Name: "line", Shape: spec.ListOf(Point), Unit: "cm", Help: "A line through two or more points, for a nearest probe."},
	{Name: "link", Shape: spec.ListOf(Point), Unit: "cm", Help: "A way from one point on the floor to the next, for characters that find their own way and can cross it."},
	navmeshKey,
	{Name: "name", Shape: spec.Word("text"), Help: "What people and game code know the piece by."},
	{Name: "tag", Shape: spec.Word("tag"), Help: "The kind of surface, volume or line. Letter case counts."},
	{Name: "yaw", Shape: Angle, Unit: "°", Default: 0.0, Help: "Turns a piece that has min and max or a center about its centre, and any other piece about the origin. A volume's forward starts as +X."},
	{Name: "pitch", Shape: Angle, Unit: "°", Default: 0.0, Help: "Raises the +X end of a solid or a volume likewise, before yaw."},
	{Name: "roll", Shape: Angle, Unit: "°", Default: 0.0, Help: "Raises its +Y side, before pitch."},
	{Name: "offset", Shape: Point, Unit: "cm", Help: "Moves the piece, after turning it."},
	{Name: "motion", Shape: motionKeys.Shape(), Help: "Makes it a platform. Sway, spin and path add up."},
	{Name: "body", Shape: spec.Shared("body"), Help: "Makes it a rigid body. A ramp, a cylinder, triangles or a mesh becomes the hull of its corners."},
	{Name: "terminal_velocity", Shape: spec.Between(0.001, 1e6), Unit: "cm/s", Default: float64(world.DefaultTerminalVelocity), Help: "The fastest fall in water or a volume."},
	{Name: "fluid_friction", Shape: spec.Between(0, 1e6), Unit: "1/s", Default: world.DefaultFluidFriction, Help: "The drag in water or a volume."},
	{Name: "steps", Shape: spec.IntBetween(1, maxSteps), Help: "How many steps stairs have. Without it, enough that none is over 20 cm."},
	MeshAxisKeys[0], MeshAxisKeys[1],
	{Name: "tags", Shape: spec.NamedOf(spec.Word("tag")), Help: "Tags for a mesh's nodes, by pattern. The first that matches wins."},
	{Name: "volumes", Shape: spec.NamedOf(spec.Word("tag")), Help: "Nodes that are volumes instead of solids, by pattern. The tag water makes water."},
	{Name: "collision", Shape: spec.Choice("marked", "all"), Default: "marked", Help: "With all, every triangle of a mesh is solid, whatever its file marks."},
	{Name: "places", Shape: patterns, Help: "Empties of a mesh that become places, under their own names. An empty marks the feet."},
	{Name: "platforms", Shape: patterns, Help: "Animated nodes of a mesh that become platforms, and follow their clips in a loop."},
	{Name: "clip", Shape: spec.Word("name"), Help: "The clip that those platforms follow. Without it, the first that moves each."},
	{Name: "only", Shape: patterns, Help: "Takes only these nodes of a mesh."},
	{Name: "except", Shape: patterns, Help: "Leaves these nodes out."},
	{Name: "capsule_radius", Shape: spec.Between(1, 1e4), Unit: "cm", Default: walker.Radius, Help: "How far an auto navmesh keeps from walls and drops."},
	{Name: "capsule_half_height", Shape: spec.Between(1, 1e4), Unit: "cm", Default: walker.Height / 2, Help: "Half the headroom that it needs."},
	{Name: "walkable_floor_angle", Shape: spec.Between(0, 90), Unit: "°", Default: walker.FloorAngle, Help: "The steepest slope that it covers."},
	{Name: "max_step_height", Shape: spec.Between(0, 1e4), Unit: "cm", Default: walker.StepHeight, Help: "The tallest step across which a navmesh is joined."},
}

var (
	kinds       = pieceKeys[:14].Names()
	notSolid    = []string{"water", "volume", "line", "link", "navmesh"}
	besideShape = []string{"tag", "name", "yaw", "pitch", "roll", "offset", "motion", "body", "steps"}
	meshOnly    = []string{"up", "unit", "tags", "volumes", "collision", "places", "platforms", "clip", "only", "except"}
	navOnly     = []string{"capsule_radius", "capsule_half_height", "walkable_floor_angle", "max_step_height"}
	fluidOnly   = []string{"terminal_velocity", "fluid_friction"}
)

var placeKeys = spec.Keys{
	{Name: "position", Shape: Point, Unit: "cm", Required: true, Help: "The centre of the capsule."},
	{Name: "yaw", Shape: Angle, Unit: "°", Default: 0.0, Help: "The way to face."},
}

var (
	pieces = spec.ListOf(spec.Shared("piece"))
	place  = spec.OneOf(placeKeys.Shape(), Point).WithName("`{position, yaw}`, or a position")
)

// fileKeys describes a level file.
var fileKeys = spec.Keys{
	spec.VersionKey,
	{Name: "name", Shape: spec.Word("text"), Help: "What reports call the level, in place of the file's name."},
	{Name: "pieces", Shape: pieces, Help: "What the level is made of."},
	{Name: "level", Shape: pieces, Help: "The same as pieces, so that a scenario's level can be pasted in."},
	{Name: "places", Shape: spec.NamedOf(place), Help: "Named spots. Characters start at the one named start, or else at the first."},
	navmeshKey,
}

// Shapes returns the shapes that levels share by name.
func Shapes() map[string]spec.Shape {
	return map[string]spec.Shape{
		"level": spec.OneOf(fileKeys.Shape(), pieces, spec.Shared("piece")), "piece": pieceKeys.Shape(), "body": bodyKeys.Shape(), "joint": coneKeys.Shape(),
	}
}
