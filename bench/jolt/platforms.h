// Moving platforms, as kinematic bodies that are made of boxes.

#pragma once

#include "peer.h"

#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

class Platforms {
public:
	// Reads two corners of each box, and then every platform's pose at the start and after each tick.
	Platforms(PhysicsSystem &system, uint32 count, uint32 boxes, uint32 ticks) : system(system) {
		StaticCompoundShapeSettings parts;
		for (uint32 i = 0; i < boxes; i++) {
			const auto corners = take<Float3>(2);
			const Vec3 a(corners[0]), b(corners[1]);
			parts.AddShape((a + b) / 2, Quat::sIdentity(), new BoxShape((a - b).Abs() / 2));
		}
		const ShapeRefC shape = parts.Create().Get();
		poses = take<Pose>(size_t(count) * (ticks + 1));
		for (uint32 i = 0; i < count; i++) {
			BodyCreationSettings body(shape, RVec3(poses[i].position), poses[i].quat(), EMotionType::Kinematic, moving);
			ids.push_back(system.GetBodyInterfaceNoLock().CreateAndAddBody(body, EActivation::Activate));
		}
	}

	// Gives each the velocity that takes it to its next pose.
	void aim(size_t tick, float dt) {
		for (size_t i = 0; i < ids.size(); i++) {
			const Pose &pose = poses[tick * ids.size() + i];
			system.GetBodyInterfaceNoLock().MoveKinematic(ids[i], RVec3(pose.position), pose.quat(), dt);
		}
	}

	void step(float dt, TempAllocator &scratch) {
		if (!ids.empty() && system.Update(dt, 1, &scratch, &jobs) != EPhysicsUpdateError::None)
			fail("Jolt has run out of room for contacts");
	}

private:
	PhysicsSystem &system;
	JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
	std::vector<Pose> poses;
	std::vector<BodyID> ids;
};
