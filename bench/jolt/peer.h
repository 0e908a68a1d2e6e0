// What the two peers share.

#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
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

inline void startJolt() {
	RegisterDefaultAllocator();
	Factory::sInstance = new Factory();
	RegisterTypes();
}
