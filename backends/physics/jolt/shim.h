// What Go asks of Jolt. Lengths are in metres and angles in radians, with Footwork's axes.
// A body is known by its slot. All that is passed in has been checked.

#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
	fw_box = 1, fw_sphere, fw_capsule, fw_hull,
	fw_max_platforms = 4095,
	fw_no_slot = -1,
};

typedef struct fw_system fw_system;

typedef struct { float x, y, z; } fw_vec;
typedef struct { float x, y, z, w; } fw_quat;
typedef struct { fw_vec min, max; } fw_bounds;
typedef struct { fw_vec position; fw_quat rotation; } fw_pose;

typedef struct {
	int32_t kind;
	fw_vec half; // a round shape has its radius in x, and its half height in z
} fw_form;

typedef struct {
	fw_vec center;
	fw_vec inverseInertia[3]; // of one kg, by column
} fw_mass;

typedef struct {
	float mass, friction, bounce, damping, spinDamping;
	float rolling; // the torque against rolling for each unit of load
	uint64_t group;
	bool lockRotation, neverSleep;
} fw_body;

// All that Jolt saves of a body. Its position is that of the centre of mass.
typedef struct {
	fw_pose pose;
	fw_vec velocity, spin;
	float sleepTest[13];
	float seconds; // the length of the sub-step that its manifolds are from
	uint32_t awake, slot;
} fw_state;

// An entry of Jolt's contact cache, which the next step starts from.
typedef struct {
	uint32_t other, otherPart, part, count;
	struct { fw_vec onOther, onBody; float push, slide[2]; } points[4];
} fw_manifold;

typedef struct {
	int32_t body, to;
	fw_pose onBody, onTo; // from the centres of mass; the axis is Z
	float halfRange, swing, friction;
	bool hinge;
} fw_joint;

typedef struct { float impulses[9], seconds; } fw_joint_state;

typedef struct {
	fw_vec corners[3];
	uint32_t part; // the same in every step
	uint32_t tag;
	float friction;
	fw_vec conveyor;
	uint64_t piece;
	bool oneWay; // it blocks only from the side that it faces
} fw_face;

// A piece of the level that moves in this step. Its faces are given as they are when the step begins.
typedef struct {
	uint64_t piece;
	fw_bounds bounds; // where it matters
	fw_vec center, velocity, spin;
} fw_platform;

typedef struct {
	uint64_t id, group;
	fw_form form;
	fw_pose pose;
	fw_vec velocity;
	float friction, maxForce;
} fw_kinematic;

typedef struct {
	int32_t body, ground;
	fw_vec velocity, point, up;
	float maxForce, maxLift, maxPress;
	bool weightless;
} fw_drive;

typedef struct { fw_vec surface, velocity; float drag; } fw_water;

typedef struct {
	int32_t body, other;
	uint64_t piece, kinematic;
	uint32_t tag;
	fw_vec point, normal;
	float impulse;
} fw_contact;

// A body that was awake in a step, and how many of the manifolds are its.
typedef struct { fw_state state; uint32_t manifolds; } fw_moved;

typedef struct {
	fw_moved *bodies;
	fw_manifold *manifolds;
	fw_contact *contacts;
	int32_t bodyCount, manifoldCount, contactCount;
	bool overflowed;
} fw_outcome;

typedef struct {
	uintptr_t caller; // for fwFaces and fwWater
	float seconds;
	int32_t substeps, platforms, kinematics, drives;
	bool hasWater;
} fw_step;

// It returns null for a hull that Jolt cannot make.
void *fw_shape_new(fw_form form, const fw_vec *points, int32_t count, fw_mass *mass);
void fw_shape_free(void *shape);

fw_system *fw_new(fw_vec gravity, int32_t slots, int32_t manifolds);
void fw_free(fw_system *s);

void fw_add_body(fw_system *s, void *shape, const fw_body *body, const fw_state *state);
void fw_remove_body(fw_system *s, int32_t slot);
void fw_set_state(fw_system *s, const fw_state *state);
void fw_add_joint(fw_system *s, const fw_joint *joint);
void fw_remove_joints(fw_system *s);

fw_bounds fw_bounds_of(fw_system *s, int32_t slot);
// The list of slots lasts until the next call.
int32_t *fw_overlapping(fw_system *s, fw_bounds box, int32_t *count);

// It gives the next step some manifolds to start from.
void fw_add_manifolds(fw_system *s, const fw_state *body, const fw_manifold *manifolds, int32_t count);
// There is a state for each joint, in the order in which they were added. The outcome lasts until the next step.
fw_outcome fw_run(fw_system *s, fw_step step, const fw_platform *platforms, const fw_kinematic *kinematics, const fw_drive *drives, fw_joint_state *joints);

// Go has these. fwFaces answers through fw_set_faces, and a piece of zero stands for all that are not platforms.
void fwFaces(uintptr_t caller, uint64_t piece, fw_bounds box);
bool fwWater(uintptr_t caller, fw_vec center, float depth, fw_water *water);
void fw_set_faces(fw_system *s, const fw_face *faces, int32_t count);

#ifdef __cplusplus
}
#endif
