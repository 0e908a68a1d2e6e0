// The functions of shim.h. The other headers are parts of this file, so that Jolt's are compiled once.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollideConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

using namespace JPH;

#include "shim.h"

#include "convert.h"

#include "constraints.h"
#include "level.h"
#include "recorder.h"

#include "system.h"

#include "step.h"

// start leaves alone what a game that uses Jolt itself has set up.
static void start() {
	static std::once_flag once;
	std::call_once(once, [] {
		if (Factory::sInstance == nullptr) {
			RegisterDefaultAllocator();
			Factory::sInstance = new Factory();
			RegisterTypes();
		}
		LevelShape::registerWithJolt();
	});
}

void *fw_shape_new(fw_form form, const fw_vec *points, int32_t count, fw_mass *mass) {
	start();
	ShapeRefC shape = makeShape(form, points, count);
	if (shape == nullptr || !(shape->GetVolume() > 0))
		return nullptr;
	MassProperties properties = shape->GetMassProperties();
	properties.ScaleToMass(1);
	Mat44 inverse = properties.mInertia.Inversed3x3();
	*mass = {plain(shape->GetCenterOfMass()), {plain(inverse.GetAxisX()), plain(inverse.GetAxisY()), plain(inverse.GetAxisZ())}};
	shape->AddRef();
	return const_cast<Shape *>(shape.GetPtr());
}

void fw_shape_free(void *shape) { static_cast<Shape *>(shape)->Release(); }

fw_system *fw_new(fw_vec gravity, int32_t slots, int32_t manifolds) {
	start();
	return new fw_system(vec(gravity), slots, manifolds);
}

void fw_free(fw_system *s) { delete s; }

void fw_add_body(fw_system *s, void *shape, const fw_body *body, const fw_state *state) { s->addBody(static_cast<Shape *>(shape), *body, *state); }

void fw_remove_body(fw_system *s, int32_t slot) {
	s->remove(idOf(slot));
	s->slots[slot] = {};
}

void fw_set_state(fw_system *s, const fw_state *state) { s->setState(*state); }

void fw_add_joint(fw_system *s, const fw_joint *joint) { s->addJoint(*joint); }

void fw_remove_joints(fw_system *s) {
	for (; !s->joints.empty(); s->joints.pop_back())
		s->system.RemoveConstraint(s->joints.back());
	s->joined.clear();
}

fw_bounds fw_bounds_of(fw_system *s, int32_t slot) { return plain(s->bodyAt(slot).GetWorldSpaceBounds()); }

int32_t *fw_overlapping(fw_system *s, fw_bounds box, int32_t *count) {
	auto &found = s->overlapping(AABox(vec(box.min), vec(box.max)));
	*count = int32_t(found.size());
	return found.data();
}

void fw_add_manifolds(fw_system *s, const fw_state *body, const fw_manifold *manifolds, int32_t count) {
	for (int32_t i = 0; i < count; i++)
		s->cached.push_back({idOf(body->slot), manifolds[i], {0, 0, 1}});
}

fw_outcome fw_run(fw_system *s, fw_step step, const fw_platform *platforms, const fw_kinematic *kinematics, const fw_drive *drives, fw_joint_state *joints) {
	return Step(*s, step, kinematics, drives).run(platforms, joints);
}

void fw_set_faces(fw_system *s, const fw_face *faces, int32_t count) { s->faces.found.assign(faces, faces + count); }
