// The crowd benchmark on Jolt's CharacterVirtual. The Go program beside it compiles and runs it.
//
// It reads the work from standard input, and writes its figures and every character's path to
// standard output, as peer.go lays them out. Lengths are in metres, with Y up.

#include "grid.h"
#include "peer.h"
#include "platforms.h"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

#include <malloc.h>

namespace {

struct Header {
	uint32 triangles, characters, ticks, warmUp, isBox, collides, platforms, platformBoxes;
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
	double buildSeconds, levelBytes, crowdBytes, tickSeconds;
};

double heapBytes() {
	struct mallinfo2 heap = mallinfo2();
	return double(heap.uordblks + heap.hblkhd);
}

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
	figures.levelBytes = double(mesh.Get()->GetStats().mSizeBytes);
	return mesh.Get();
}

CharacterVirtualSettings characterSettings(const Header &h) {
	CharacterVirtualSettings settings;
	if (h.isBox)
		settings.mShape = new BoxShape(Vec3(h.radius, h.halfHeight, h.radius));
	else
		settings.mShape = new CapsuleShape(h.halfHeight - h.radius, h.radius);
	settings.mMaxSlopeAngle = DegreesToRadians(h.slopeDegrees);
	settings.mSupportingVolume = Plane(Vec3::sAxisY(), h.halfHeight - h.radius);
	// The fastest with which it does the same work. docs/performance.md says what else was tried.
	settings.mPredictiveContactDistance = h.isBox || h.platforms > 0 ? 0.05f : 0.01f;
	settings.mMaxCollisionIterations = 1;
	return settings;
}

Vec3 nextVelocity(const Header &h, CharacterVirtual &character, const Input &input) {
	Vec3 velocity(0, character.GetLinearVelocity().GetY(), 0);
	if (character.GetGroundState() == CharacterBase::EGroundState::OnGround) {
		if (h.platforms > 0)
			character.UpdateGroundVelocity();
		if (velocity.GetY() - character.GetGroundVelocity().GetY() < 0.1f)
			velocity = character.GetGroundVelocity() + Vec3(0, input.jump ? h.jumpSpeed : 0.0f, 0);
	}
	return velocity + Vec3(input.x * h.speed, -h.gravity * h.dt, input.z * h.speed);
}

std::vector<Sample> run(const Header &h, PhysicsSystem &system, Figures &figures) {
	const auto spawns = take<Float3>(h.characters);
	const auto inputs = take<Input>(size_t(h.characters) * h.ticks);
	std::vector<Sample> samples(inputs.size());
	Platforms platforms(system, h.platforms, h.platformBoxes, h.ticks);
	system.OptimizeBroadPhase();
	TempAllocatorImpl scratch(16 << 20);

	const double heapBefore = heapBytes();
	const CharacterVirtualSettings settings = characterSettings(h);
	std::vector<Ref<CharacterVirtual>> crowd;
	for (const Float3 &spawn : spawns)
		crowd.push_back(new CharacterVirtual(&settings, RVec3(spawn), Quat::sIdentity(), &system));
	CharacterVirtual::ExtendedUpdateSettings update;
	update.mWalkStairsStepUp = Vec3(0, h.stepHeight, 0);
	update.mStickToFloorStepDown = Vec3(0, -h.stepHeight, 0);
	Grid grid;

	double start = 0;
	for (size_t tick = 0, n = 0; tick < h.ticks; tick++) {
		if (tick == h.warmUp)
			start = cpuSeconds();
		platforms.aim(tick + 1, h.dt);
		if (h.collides)
			grid.fill(crowd);
		for (uint32 i = 0; i < h.characters; i++, n++) {
			CharacterVirtual &character = *crowd[i];
			if (character.GetPosition().GetY() < h.lowest) {
				character.SetPosition(RVec3(spawns[i]));
				character.SetLinearVelocity(Vec3::sZero());
				samples[n].flags = respawned;
			}
			if (h.collides)
				grid.giveNeighbors(character);
			character.SetLinearVelocity(nextVelocity(h, character, inputs[n]));
			character.ExtendedUpdate(h.dt, Vec3(0, -h.gravity, 0), update, {}, {}, {}, {}, scratch);
			Vec3(character.GetPosition()).StoreFloat3(&samples[n].position);
			if (character.GetGroundState() == CharacterBase::EGroundState::OnGround)
				samples[n].flags |= grounded;
		}
		platforms.step(h.dt, scratch);
	}
	figures.tickSeconds = cpuSeconds() - start;
	figures.crowdBytes = heapBytes() - heapBefore;
	return samples;
}

} // namespace

int main() {
	startJolt();
	const Header h = take<Header>(1)[0];
	Layers layers;
	PhysicsSystem system;
	system.Init(h.platforms + 16, 0, 1024, 1024, layers.broad, *layers.broadPairs, layers.pairs);

	Figures figures;
	BodyCreationSettings level(buildMesh(take<Float3>(3 * size_t(h.triangles)), figures), RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, still);
	system.GetBodyInterface().CreateAndAddBody(level, EActivation::DontActivate);

	const auto samples = run(h, system, figures);
	std::fwrite(&figures, sizeof figures, 1, stdout);
	std::fwrite(samples.data(), sizeof(Sample), samples.size(), stdout);
}
