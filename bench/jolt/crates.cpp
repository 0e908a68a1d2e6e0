// The crates benchmark on Jolt's PhysicsSystem, with its default settings and one thread.
//
// It reads the work from standard input, and writes the CPU seconds of the timed ticks and where
// each crate ended, as crates.go lays them out. Lengths are in metres, with Y up.

#include "peer.h"

namespace {

struct Header {
	uint32 triangles, crates, ticks;
	float dt, half, mass, friction, spinDamping, gravity;
};

void addFloor(const std::vector<Float3> &corners, const Header &h, BodyInterface &bodies) {
	TriangleList triangles;
	for (size_t i = 0; i < corners.size(); i += 3)
		triangles.push_back(Triangle(corners[i], corners[i + 1], corners[i + 2]));
	BodyCreationSettings floor(new MeshShapeSettings(triangles), RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, still);
	floor.mFriction = h.friction;
	bodies.CreateAndAddBody(floor, EActivation::DontActivate);
}

std::vector<BodyID> addCrates(const Header &h, BodyInterface &bodies) {
	BodyCreationSettings crate(new BoxShape(Vec3::sReplicate(h.half)), RVec3::sZero(), Quat::sIdentity(), EMotionType::Dynamic, moving);
	crate.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
	crate.mMassPropertiesOverride.mMass = h.mass;
	crate.mFriction = h.friction, crate.mLinearDamping = 0, crate.mAngularDamping = h.spinDamping;
	crate.mAllowSleeping = false;
	std::vector<BodyID> ids;
	for (const Pose &pose : take<Pose>(h.crates)) {
		crate.mPosition = RVec3(pose.position), crate.mRotation = pose.quat();
		ids.push_back(bodies.CreateAndAddBody(crate, EActivation::Activate));
	}
	return ids;
}

} // namespace

int main() {
	startJolt();
	const Header h = take<Header>(1)[0];

	Layers layers;
	PhysicsSystem system;
	system.Init(2 * h.crates + 16, 0, 16 * h.crates + 1024, 8 * h.crates + 1024, layers.broad, *layers.broadPairs, layers.pairs);
	system.SetGravity(Vec3(0, -h.gravity, 0));
	BodyInterface &bodies = system.GetBodyInterfaceNoLock();
	addFloor(take<Float3>(3 * size_t(h.triangles)), h, bodies);
	const auto ids = addCrates(h, bodies);
	system.OptimizeBroadPhase();

	TempAllocatorImpl scratch(256 << 20);
	JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
	double start = cpuSeconds();
	for (uint32 i = 0; i < h.ticks; i++)
		if (system.Update(h.dt, 1, &scratch, &jobs) != EPhysicsUpdateError::None)
			fail("Jolt has run out of room for contacts");
	double seconds = cpuSeconds() - start;

	std::fwrite(&seconds, sizeof seconds, 1, stdout);
	for (BodyID id : ids) {
		Float3 position;
		bodies.GetPosition(id).StoreFloat3(&position);
		std::fwrite(&position, sizeof position, 1, stdout);
	}
}
