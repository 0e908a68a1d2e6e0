// What the two peers share.

#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <optional>
#include <vector>

using namespace JPH;

[[noreturn]] inline void fail(const char *problem) {
	std::fprintf(stderr, "%s\n", problem);
	std::exit(1);
}

template <class T> std::vector<T> take(size_t count) {
	std::vector<T> items(count);
	if (std::fread(items.data(), sizeof(T), count, stdin) != count)
		fail("the work is cut short");
	return items;
}

inline double cpuSeconds() { return double(std::clock()) / CLOCKS_PER_SEC; }

struct Pose {
	Float3 position;
	Float4 rotation;

	Quat quat() const { return Quat(Vec4::sLoadFloat4(&rotation)).Normalized(); }
};

constexpr ObjectLayer still = 0, moving = 1;

// Layers has what moves collide with everything.
struct Layers {
	BroadPhaseLayerInterfaceTable broad{2, 2};
	ObjectLayerPairFilterTable pairs{2};
	std::optional<ObjectVsBroadPhaseLayerFilterTable> broadPairs;

	Layers() {
		for (ObjectLayer layer : {still, moving}) {
			broad.MapObjectToBroadPhaseLayer(layer, BroadPhaseLayer(uint8(layer)));
			pairs.EnableCollision(layer, moving);
		}
		broadPairs.emplace(broad, 2, pairs, 2);
	}
};

inline void startJolt() {
	RegisterDefaultAllocator();
	Factory::sInstance = new Factory();
	RegisterTypes();
}
