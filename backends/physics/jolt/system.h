// A PhysicsSystem of Jolt's with Footwork's bodies and joints in it.

#pragma once

constexpr ObjectLayer levelLayer = 0, bodyLayer = 1;

struct Layers {
	BroadPhaseLayerInterfaceTable trees{2, 2};
	ObjectLayerPairFilterTable pairs{2};
	std::optional<ObjectVsBroadPhaseLayerFilterTable> treePairs;

	Layers() {
		for (ObjectLayer layer : {levelLayer, bodyLayer}) {
			trees.MapObjectToBroadPhaseLayer(layer, BroadPhaseLayer(uint8(layer)));
			pairs.EnableCollision(layer, bodyLayer);
		}
		treePairs.emplace(trees, 2, pairs, 2);
	}
};

struct Slot {
	Body *body = nullptr;
	fw_body spec;
	fw_state state; // as the sub-step began
	bool moved = false;
};

struct fw_system final : ContactListener {
	// speculation is the gap at which there is a contact, and leastBounce the slowest impact that bounces.
	static constexpr float speculation = 0.02f, leastBounce = 0.5f;

	Layers layers;
	Faces faces;
	PhysicsSystem system;
	TempAllocatorMalloc memory;
	JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
	Recorder recorder;
	BodyInterface &bodies = system.GetBodyInterfaceNoLock();

	std::vector<Slot> slots;
	std::vector<Ref<TwoBodyConstraint>> joints;
	std::set<std::pair<BodyID, BodyID>> joined;
	uint32 added = 0; // since the broad phase was last tidied

	std::vector<int32_t> found;
	std::vector<Cached> cached;
	std::vector<fw_moved> moved;
	std::vector<fw_manifold> manifolds;
	std::vector<fw_contact> contacts;

	fw_system(Vec3Arg gravity, uint32 slotCount, uint32 manifoldCount) : slots(slotCount) {
		system.Init(firstBody + slotCount, 1, 4 * manifoldCount, manifoldCount, layers.trees, *layers.treePairs, layers.pairs);
		system.SetGravity(gravity);
		system.SetContactListener(this);
		PhysicsSettings settings;
		settings.mSpeculativeContactDistance = speculation;
		settings.mMinVelocityForRestitution = leastBounce;
		settings.mPenetrationSlop = 0.0005f;       // the usual 2 cm would show in a stack
		settings.mUseBodyPairContactCache = false; // the level may change under a body that stays put
		system.SetPhysicsSettings(settings);
		constexpr float everywhere = 1e8f;
		add(BodyID(0), {new LevelShape(faces, 0, Vec3::sZero(), AABox(Vec3::sZero(), everywhere)), Vec3::sZero(), Quat::sIdentity(), EMotionType::Static, levelLayer});
	}

	// bodyOf takes an id that may be of no body.
	Body *bodyOf(BodyID id) { return system.GetBodyLockInterfaceNoLock().TryGetBody(id); }
	Body &bodyAt(int32_t slot) { return slot == fw_no_slot ? Body::sFixedToWorld : *slots[slot].body; }

	Body *add(BodyID id, const BodyCreationSettings &settings) {
		// A tree gains nodes until it is rebuilt, and it has room for those of some thousand more bodies.
		if (++added % 512 == 0)
			system.OptimizeBroadPhase();
		Body *body = bodies.CreateBodyWithID(id, settings);
		bodies.AddBody(id, EActivation::DontActivate);
		return body;
	}

	void remove(BodyID id) {
		bodies.RemoveBody(id);
		bodies.DestroyBody(id);
	}

	void addBody(const Shape *shape, const fw_body &spec, const fw_state &state) {
		BodyCreationSettings s(shape, vec(state.pose.position), Quat::sIdentity(), EMotionType::Dynamic, bodyLayer);
		s.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
		s.mMassPropertiesOverride.mMass = spec.mass;
		s.mFriction = spec.friction, s.mRestitution = spec.bounce;
		s.mLinearDamping = spec.damping, s.mAngularDamping = spec.spinDamping;
		s.mMaxAngularVelocity = shape->GetSubType() == EShapeSubType::Sphere ? 200 * JPH_PI : 30 * JPH_PI;
		s.mMotionQuality = EMotionQuality::LinearCast;
		s.mAllowSleeping = !spec.neverSleep;
		if (spec.lockRotation)
			s.mAllowedDOFs = EAllowedDOFs::TranslationX | EAllowedDOFs::TranslationY | EAllowedDOFs::TranslationZ;
		slots[state.slot] = {add(idOf(state.slot), s), spec};
		setState(state);
	}

	void setState(const fw_state &state) {
		Slot &slot = slots[state.slot];
		recorder.restoreBody(system, *slot.body, slot.state = state);
	}

	void addJoint(const fw_joint &j) {
		Mat44 to = matrix(j.onTo), body = matrix(j.onBody);
		Ref<TwoBodyConstraintSettings> settings;
		if (j.hinge) {
			auto *s = new HingeConstraintSettings;
			s->mSpace = EConstraintSpace::LocalToBodyCOM;
			s->mPoint1 = to.GetTranslation(), s->mHingeAxis1 = to.GetAxisZ(), s->mNormalAxis1 = to.GetAxisX();
			s->mPoint2 = body.GetTranslation(), s->mHingeAxis2 = body.GetAxisZ(), s->mNormalAxis2 = body.GetAxisX();
			s->mLimitsMin = -j.halfRange, s->mLimitsMax = j.halfRange, s->mMaxFrictionTorque = j.friction;
			settings = s;
		} else {
			auto *s = new SwingTwistConstraintSettings;
			s->mSpace = EConstraintSpace::LocalToBodyCOM;
			s->mPosition1 = to.GetTranslation(), s->mTwistAxis1 = to.GetAxisZ(), s->mPlaneAxis1 = to.GetAxisX();
			s->mPosition2 = body.GetTranslation(), s->mTwistAxis2 = body.GetAxisZ(), s->mPlaneAxis2 = body.GetAxisX();
			s->mTwistMinAngle = -j.halfRange, s->mTwistMaxAngle = j.halfRange, s->mMaxFrictionTorque = j.friction;
			s->mNormalHalfConeAngle = s->mPlaneHalfConeAngle = j.swing;
			settings = s;
		}
		settings->mNumVelocityStepsOverride = 30, settings->mNumPositionStepsOverride = 10; // or a ragdoll that lands comes apart for a moment
		joints.push_back(settings->Create(bodyAt(j.to), bodyAt(j.body)));
		system.AddConstraint(joints.back());
		if (j.to != fw_no_slot)
			joined.emplace(idOf(min(j.body, j.to)), idOf(max(j.body, j.to)));
	}

	// overlapping returns slots in their order. The tree's boxes depend on its history, so the bodies' own decide.
	std::vector<int32_t> &overlapping(const AABox &box) {
		AllHitCollisionCollector<CollideShapeBodyCollector> near;
		system.GetBroadPhaseQuery().CollideAABox(box, near, SpecifiedBroadPhaseLayerFilter(BroadPhaseLayer(bodyLayer)));
		found.clear();
		for (BodyID id : near.mHits)
			if (bodyOf(id)->GetWorldSpaceBounds().Overlaps(box))
				found.push_back(slotOf(id));
		std::sort(found.begin(), found.end());
		return found;
	}

	static bool sameGroup(uint64 a, uint64 b) { return a == b && a != 0; }

	ValidateResult OnContactValidate(const Body &a, const Body &b, RVec3Arg, const CollideShapeResult &) override {
		bool apart = a.IsDynamic() && b.IsDynamic() &&
			(sameGroup(slots[slotOf(a.GetID())].spec.group, slots[slotOf(b.GetID())].spec.group) || joined.count(std::minmax(a.GetID(), b.GetID())));
		return apart ? ValidateResult::RejectAllContactsForThisBodyPair : ValidateResult::AcceptAllContactsForThisBodyPair;
	}

	// The level has the lower id, so it is always the first.
	void OnContactAdded(const Body &a, const Body &b, const ContactManifold &m, ContactSettings &settings) override {
		if (!a.IsDynamic()) {
			const auto &face = faces.touched[m.mSubShapeID1.GetValue()];
			settings.mCombinedFriction = b.GetFriction() * face.friction;
			settings.mRelativeLinearSurfaceVelocity = -vec(face.conveyor);
			return;
		}
		// A load passes slowly through a light body from a heavy one, so their island gets more iterations.
		const Slot &first = slots[slotOf(a.GetID())], &second = slots[slotOf(b.GetID())];
		float ratio = max(first.spec.mass / second.spec.mass, second.spec.mass / first.spec.mass);
		MotionProperties *motion = first.body->GetMotionProperties();
		if (ratio > 3)
			motion->SetNumVelocityStepsOverride(max(motion->GetNumVelocityStepsOverride(), uint(min(4 * ratio, 250.0f))));
	}
	void OnContactPersisted(const Body &a, const Body &b, const ContactManifold &m, ContactSettings &settings) override { OnContactAdded(a, b, m, settings); }
};
