// The crowd benchmark on Jolt's CharacterVirtual. The Go program beside it compiles and runs it.
//
// It reads the work from standard input, and writes its figures and every character's path to
// standard output, as jolt.go lays them out. Lengths are in metres, with Y up.

#include "peer.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

namespace {

struct Header {
	uint32 triangles, characters, ticks, isBox;
	float dt, radius, halfHeight, speed, jumpSpeed, gravity, stepHeight, slopeDegrees, lowest;
};

// An input holds the level direction of one character in one tick.
struct Input {
	float x, z;
	uint32 jump;
};

struct Sample {
	Float3 position;
	uint32 flags;
};

constexpr uint32 grounded = 1, respawned = 2;

struct Figures {
	double buildSeconds, bytes, tickSeconds;
};

ShapeRefC buildMesh(const std::vector<Float3> &corners, Figures &figures) {
	TriangleList triangles;
	for (size_t i = 0; i < corners.size(); i += 3)
		triangles.push_back(Triangle(corners[i], corners[i + 1], corners[i + 2]));
	double start = cpuSeconds();
	MeshShapeSettings settings(triangles);
	settings.mMaxTrianglesPerLeaf = 2; // the fastest for characters
	Shape::ShapeResult mesh = settings.Create();
	figures.buildSeconds = cpuSeconds() - start;
	if (mesh.HasError())
		fail(mesh.GetError().c_str());
	figures.bytes = double(mesh.Get()->GetStats().mSizeBytes);
	return mesh.Get();
}

Vec3 nextVelocity(const Header &h, const CharacterVirtual &character, const Input &input) {
	float upward = character.GetLinearVelocity().GetY();
	if (character.GetGroundState() == CharacterBase::EGroundState::OnGround && upward < 0.1f)
		upward = input.jump ? h.jumpSpeed : 0.0f;
	return Vec3(input.x * h.speed, upward - h.gravity * h.dt, input.z * h.speed);
}

std::vector<Sample> run(const Header &h, PhysicsSystem &system, Figures &figures) {
	const auto spawns = take<Float3>(h.characters);
	const auto inputs = take<Input>(size_t(h.characters) * h.ticks);
	std::vector<Sample> samples(inputs.size());

	CharacterVirtualSettings settings;
	if (h.isBox)
		settings.mShape = new BoxShape(Vec3(h.radius, h.halfHeight, h.radius));
	else
		settings.mShape = new CapsuleShape(h.halfHeight - h.radius, h.radius);
	settings.mMaxSlopeAngle = DegreesToRadians(h.slopeDegrees);
	settings.mSupportingVolume = Plane(Vec3::sAxisY(), h.halfHeight - h.radius);
	std::vector<Ref<CharacterVirtual>> crowd;
	for (const Float3 &spawn : spawns)
		crowd.push_back(new CharacterVirtual(&settings, RVec3(spawn), Quat::sIdentity(), &system));
	CharacterVirtual::ExtendedUpdateSettings update;
	update.mWalkStairsStepUp = Vec3(0, h.stepHeight, 0);
	update.mStickToFloorStepDown = Vec3(0, -h.stepHeight, 0);
	TempAllocatorImpl scratch(16 << 20);

	double start = cpuSeconds();
	for (size_t n = 0; n < inputs.size();) {
		for (uint32 i = 0; i < h.characters; i++, n++) {
			CharacterVirtual &character = *crowd[i];
			if (character.GetPosition().GetY() < h.lowest) {
				character.SetPosition(RVec3(spawns[i]));
				character.SetLinearVelocity(Vec3::sZero());
				samples[n].flags = respawned;
			}
			character.SetLinearVelocity(nextVelocity(h, character, inputs[n]));
			character.ExtendedUpdate(h.dt, Vec3(0, -h.gravity, 0), update, {}, {}, {}, {}, scratch);
			Vec3(character.GetPosition()).StoreFloat3(&samples[n].position);
			if (character.GetGroundState() == CharacterBase::EGroundState::OnGround)
				samples[n].flags |= grounded;
		}
	}
	figures.tickSeconds = cpuSeconds() - start;
	return samples;
}

} // namespace

int main() {
	startJolt();

	BroadPhaseLayerInterfaceTable layers(1, 1);
	layers.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
	ObjectLayerPairFilterTable pairs(1);
	ObjectVsBroadPhaseLayerFilterTable broadPairs(layers, 1, pairs, 1);
	PhysicsSystem system;
	system.Init(16, 0, 16, 16, layers, broadPairs, pairs);

	const Header h = take<Header>(1)[0];
	Figures figures;
	BodyCreationSettings level(buildMesh(take<Float3>(3 * size_t(h.triangles)), figures), RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0);
	system.GetBodyInterface().CreateAndAddBody(level, EActivation::DontActivate);
	system.OptimizeBroadPhase();

	const auto samples = run(h, system, figures);
	std::fwrite(&figures, sizeof figures, 1, stdout);
	std::fwrite(samples.data(), sizeof(Sample), samples.size(), stdout);
}
