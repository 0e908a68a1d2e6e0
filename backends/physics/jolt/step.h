// One tick, as sub-steps of Jolt's.

#pragma once

class Step {
public:
	Step(fw_system &s, const fw_step &step, const fw_kinematic *kinematics, const fw_drive *drives)
		: s(s), step(step), kinematics(kinematics), drives(drives), h(step.seconds / float(step.substeps)) {}

	fw_outcome run(const fw_platform *platforms, fw_joint_state *joints) {
		begin(platforms, joints);
		for (int32_t i = 0; i < step.substeps && !overflowed; i++) {
			for (int32_t k = 0; k < step.kinematics; k++)
				collideKinematic(kinematics[k], float(i) * h);
			addDrives();
			addRollingFriction();
			if (s.system.GetNumActiveBodies(EBodyType::RigidBody) == 0)
				break;
			if (step.hasWater)
				addBuoyancy();
			substep();
		}
		return finish(joints);
	}

private:
	static constexpr float maxPushOut = 3, pushOutShare = 0.2f, waterDensity = 1000, slowestBob = 0.005f;

	void begin(const fw_platform *platforms, const fw_joint_state *joints) {
		s.faces.caller = step.caller;
		s.faces.touched.clear(), s.contacts.clear();
		for (int32_t i = 0; i < step.platforms; i++) {
			const fw_platform &p = platforms[i];
			auto *shape = new LevelShape(s.faces, p.piece, vec(p.center), AABox(vec(p.bounds.min), vec(p.bounds.max)));
			BodyCreationSettings settings(shape, vec(p.center), Quat::sIdentity(), EMotionType::Kinematic, levelLayer);
			settings.mAllowSleeping = false;
			s.bodies.SetLinearAndAngularVelocity(s.add(BodyID(1 + i), settings)->GetID(), vec(p.velocity), vec(p.spin));
		}
		for (size_t i = 0; i < s.joints.size(); i++) {
			fw_joint_state scaled = joints[i];
			for (float &impulse : scaled.impulses)
				impulse *= scale(scaled.seconds);
			s.recorder.restoreJoint(*s.joints[i], scaled);
		}
		for (Cached &c : s.cached) {
			float by = scale(s.slots[slotOf(c.body)].state.seconds);
			for (auto &p : c.manifold.points)
				p.push *= by, p.slide[0] *= by, p.slide[1] *= by;
		}
		overflowed = !s.recorder.restoreContacts(s.system, s.cached, h);
		for (int32_t i = 0; i < step.drives; i++)
			if (drives[i].weightless)
				driven(drives[i]).SetGravityFactor(0);
	}

	MotionProperties &driven(const fw_drive &d) { return *s.bodyAt(d.body == fw_no_slot ? d.ground : d.body).GetMotionProperties(); }

	// scale turns an impulse of an earlier sub-step into one of this. That of an impact in a very short one must not grow without limit.
	float scale(float earlier) const { return earlier > 0 ? min(h / earlier, 4.0f) : 0; }

	void keepAwake(Body &body) {
		if (body.IsDynamic())
			s.bodies.ActivateBody(body.GetID()), body.ResetSleepTimer();
	}

	// Briefs come after the joints, in the order in which they were made.
	void addBrief(Brief *brief) {
		briefs.push_back(brief);
		brief->SetConstraintPriority(uint32(briefs.size()));
		s.system.AddConstraint(brief);
	}

	void addDrives() {
		for (int32_t i = 0; i < step.drives; i++) {
			const fw_drive &d = drives[i];
			Body &body = s.bodyAt(d.body), &ground = s.bodyAt(d.ground);
			if (groundArms.size() == size_t(i))
				groundArms.push_back(vec(d.point) - ground.GetCenterOfMassPosition());
			keepAwake(body), keepAwake(ground);
			addBrief(new DriveConstraint(ground, body, d, groundArms[i]));
		}
	}

	// addRollingFriction goes by the loads of the sub-step before.
	void addRollingFriction() {
		for (const Cached &c : s.cached) {
			Body *other = s.bodyOf(BodyID(c.manifold.other));
			const Slot &slot = s.slots[slotOf(c.body)];
			if (other == nullptr || !slot.body->IsActive())
				continue;
			float rolling = max(slot.spec.rolling, other->IsDynamic() ? s.slots[slotOf(other->GetID())].spec.rolling : 0);
			if (rolling > 0)
				addBrief(new RollingFriction(*other, *slot.body, rolling * c.push()));
		}
	}

	void collideKinematic(const fw_kinematic &k, float elapsed) {
		Mat44 pose = matrix(k.pose).PostTranslated(vec(k.velocity) * elapsed);
		Vec3 half = k.form.kind == fw_box ? vec(k.form.half) : Vec3(k.form.half.x, k.form.half.x, max(k.form.half.x, k.form.half.z));
		AABox box = AABox(-half, half).Transformed(pose);
		box.ExpandBy(Vec3::sReplicate(fw_system::speculation + h * (vec(k.velocity).Length() + fastest())));
		ShapeRefC shape;
		for (int32_t slot : s.overlapping(box)) {
			if (fw_system::sameGroup(s.slots[slot].spec.group, k.group))
				continue;
			if (shape == nullptr)
				shape = makeShape(k.form);
			collideKinematic(k, *shape, pose, s.slots[slot]);
		}
	}

	void collideKinematic(const fw_kinematic &k, const Shape &shape, Mat44Arg pose, const Slot &slot) {
		Body &body = *slot.body;
		Vec3 relative = vec(k.velocity) - body.GetLinearVelocity();
		CollideShapeSettings settings;
		settings.mCollectFacesMode = ECollectFacesMode::CollectFaces;
		settings.mMaxSeparationDistance = fw_system::speculation + h * relative.Length();
		ClosestHitCollisionCollector<CollideShapeCollector> closest;
		CollisionDispatch::sCollideShapeVsShape(&shape, body.GetShape(), Vec3::sOne(), Vec3::sOne(),
			pose.PostTranslated(-body.GetCenterOfMassPosition()), Mat44::sRotation(body.GetRotation()), {}, {}, settings, closest);
		if (!closest.HadHit())
			return;
		const CollideShapeResult &hit = closest.mHit;
		Vec3 normal = hit.mPenetrationAxis.NormalizedOr(Vec3::sAxisZ());
		float closing = normal.Dot(relative);
		if (!body.IsActive() && -hit.mPenetrationDepth >= closing * h)
			return;
		s.bodies.ActivateBody(body.GetID());

		ContactPoints onShape, onBody;
		ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, normal, settings.mMaxSeparationDistance, hit.mShape1Face, hit.mShape2Face, onShape, onBody);
		if (onShape.size() > 4)
			PruneContactPoints(normal, onShape, onBody);
		float enough = slot.spec.mass * (2 * max(closing, 0.0f) + maxPushOut) / h;
		auto *contact = new KinematicContact(body, k, normal, k.maxForce > 0 ? min(k.maxForce, enough) : enough);
		for (uint i = 0; i < onBody.size(); i++) {
			float gap = normal.Dot(onBody[i] - onShape[i]), approach = normal.Dot(vec(k.velocity) - body.GetPointVelocityCOM(onBody[i]));
			float parting = gap > 0 ? -gap / h : min(-gap * pushOutShare / h, maxPushOut);
			if (slot.spec.bounce > 0 && approach > fw_system::leastBounce && approach * h > gap)
				parting = max(parting, slot.spec.bounce * approach);
			contact->points.push_back({onBody[i], Vec3::sZero(), normal.Dot(vec(k.velocity)) + parting, 0});
		}
		addBrief(contact);
		kinematicContacts.push_back(contact);
	}

	float fastest() {
		if (topSpeed >= 0)
			return topSpeed;
		topSpeed = 0;
		for (Slot *slot : awake())
			topSpeed = max(topSpeed, slot->body->GetLinearVelocity().Length());
		return topSpeed;
	}

	const std::vector<Slot *> &awake() {
		const BodyID *ids = s.system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
		awakeSlots.clear();
		for (uint32 i = 0; i < s.system.GetNumActiveBodies(EBodyType::RigidBody); i++)
			if (int32_t slot = slotOf(ids[i]); slot != fw_no_slot)
				awakeSlots.push_back(&s.slots[slot]);
		return awakeSlots;
	}

	// addBuoyancy takes the wet volume from Jolt. Its drag is not Jolt's, since a volume's fluid friction is a rate.
	void addBuoyancy() {
		Vec3 gravity = s.system.GetGravity(), up = (-gravity).NormalizedOr(Vec3::sAxisZ());
		for (Slot *slot : awake()) {
			Body &body = *slot->body;
			Vec3 center = body.GetCenterOfMassPosition(), arm;
			float depth = up.Dot(center - body.GetWorldSpaceBounds().GetSupport(-up)), whole, wet;
			fw_water water;
			if (body.GetMotionProperties()->GetGravityFactor() == 0 || !fwWater(step.caller, plain(center), depth, &water))
				continue;
			body.GetSubmergedVolume(vec(water.surface), up, whole, wet, arm);
			if (!(wet > 0))
				continue;
			if (abs(up.Dot(body.GetLinearVelocity())) > slowestBob) // Jolt would have it sleep off its waterline
				body.ResetSleepTimer();
			float volume = body.GetShape()->GetVolume(); // for a capsule, Jolt measures the box round it
			float displaced = waterDensity * volume * wet / whole, drag = displaced * water.drag;
			if (wet < whole) // buoyancy is then a spring, and with less drag a light body would bob ever higher
				drag += volume / (2 * body.GetShape()->GetInnerRadius()) * waterDensity * gravity.Length() * step.seconds;
			Vec3 lift = -gravity * (displaced * h), current = vec(water.velocity);
			float kept = 1 / (1 + drag * h / slot->spec.mass);
			body.SetLinearVelocityClamped(current + (body.GetLinearVelocity() - current + lift / slot->spec.mass + gravity * h) * kept - gravity * h);
			body.SetAngularVelocityClamped((body.GetAngularVelocity() + body.GetInverseInertia().Multiply3x3(arm.Cross(lift))) * kept);
		}
	}

	void substep() {
		noteAwake();
		overflowed = s.system.Update(h, 1, &s.memory, &s.jobs) != EPhysicsUpdateError::None;
		noteAwake();
		s.recorder.saveContacts(s.system, s.cached);
		reportContacts();
		removeBriefs();
		for (Slot *slot : movedSlots)
			save(*slot), slot->body->GetMotionProperties()->SetNumVelocityStepsOverride(0);
		topSpeed = -1;
	}

	void removeBriefs() {
		for (; !briefs.empty(); briefs.pop_back()) // from the end, so that the joints keep their order
			s.system.RemoveConstraint(briefs.back());
		kinematicContacts.clear();
	}

	void noteAwake() {
		for (Slot *slot : awake())
			if (!std::exchange(slot->moved, true))
				movedSlots.push_back(slot);
	}

	// save stops a body where it was, if its numbers have overflowed.
	void save(Slot &slot) {
		constexpr float farthest = 4e6f, fastest = 1e4f;
		Body &body = *slot.body;
		if (body.GetCenterOfMassPosition().Length() < farthest && body.GetRotation().IsNormalized() &&
				body.GetLinearVelocity().Length() < fastest && body.GetAngularVelocity().Length() < fastest) {
			s.recorder.saveBody(s.system, body, slot.state);
		} else {
			slot.state.velocity = slot.state.spin = {};
			s.setState(slot.state);
		}
	}

	void reportContacts() {
		for (const Cached &c : s.cached) {
			const fw_manifold &m = c.manifold;
			Mat44 pose = matrix(s.slots[slotOf(c.body)].state.pose);
			Vec3 point = Vec3::sZero();
			for (uint32 i = 0; i < m.count; i++)
				point += vec(m.points[i].onBody) * (m.points[i].push / c.push());
			fw_contact report{slotOf(c.body), slotOf(BodyID(m.other)), 0, 0, 0, plain(pose * point), plain(pose.Multiply3x3(Vec3(c.normal))), c.push()};
			if (report.other == fw_no_slot)
				report.piece = s.faces.touched[m.otherPart].piece, report.tag = s.faces.touched[m.otherPart].tag;
			s.contacts.push_back(report);
		}
		for (const KinematicContact *c : kinematicContacts) {
			if (!(c->load > 0))
				continue;
			int32_t slot = slotOf(c->GetBody2()->GetID());
			Vec3 point = vec(s.slots[slot].state.pose.position);
			for (const auto &p : c->points)
				point += p.arm * (p.push / c->load);
			s.contacts.push_back({slot, fw_no_slot, 0, c->shape.id, 0, plain(point), plain(c->normal), c->load});
			keepAwake(*c->GetBody2()); // nothing would wake it when the shape leaves
		}
	}

	fw_outcome finish(fw_joint_state *joints) {
		removeBriefs();
		for (int32_t i = 0; i < step.platforms; i++)
			s.remove(BodyID(1 + i));
		for (int32_t i = 0; i < step.drives; i++)
			driven(drives[i]).SetGravityFactor(1);
		for (size_t i = 0; i < s.joints.size(); i++) {
			if (joints[i] = {}; s.joints[i]->IsActive())
				s.recorder.saveJoint(*s.joints[i], joints[i]), joints[i].seconds = h;
		}
		std::sort(movedSlots.begin(), movedSlots.end());
		std::stable_sort(s.cached.begin(), s.cached.end(), [](const Cached &a, const Cached &b) { return a.body < b.body; });
		s.moved.clear(), s.manifolds.clear();
		auto next = s.cached.begin();
		for (Slot *slot : movedSlots) {
			size_t first = s.manifolds.size();
			for (BodyID id = slot->body->GetID(); next != s.cached.end() && !(id < next->body); next++)
				if (next->body == id && slot->state.awake)
					s.manifolds.push_back(next->manifold);
			slot->moved = false, slot->state.seconds = h;
			s.moved.push_back({slot->state, uint32(s.manifolds.size() - first)});
		}
		s.cached.clear();
		return {s.moved.data(), s.manifolds.data(), s.contacts.data(), int32_t(s.moved.size()), int32_t(s.manifolds.size()), int32_t(s.contacts.size()), overflowed};
	}

	fw_system &s;
	const fw_step &step;
	const fw_kinematic *kinematics;
	const fw_drive *drives;
	const float h; // the length of a sub-step

	bool overflowed = false;
	float topSpeed = -1; // of the awake bodies, once it has been found
	std::vector<Ref<Brief>> briefs;
	std::vector<KinematicContact *> kinematicContacts;
	std::vector<Vec3> groundArms;
	std::vector<Slot *> awakeSlots, movedSlots;
};
