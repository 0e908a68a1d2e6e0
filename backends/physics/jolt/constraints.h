// The constraints that Jolt has none of: drives, contacts of limited force, and resistance to rolling.

#pragma once

// Brief is a constraint on velocities that lasts for one sub-step, and so has no state.
// It acts on body 2, and body 1 bears the reaction.
class Brief : public TwoBodyConstraint {
public:
	Brief(Body &other, Body &body) : TwoBodyConstraint(other, body, PointConstraintSettings()) {}

	void SetupVelocityConstraint(float) override {
		for (int i : {0, 1}) {
			Body &b = i == 0 ? *mBody1 : *mBody2;
			inverseMass[i] = b.IsDynamic() ? b.GetMotionProperties()->GetInverseMass() : 0;
			inverseInertia[i] = b.IsDynamic() ? b.GetInverseInertia() : Mat44::sZero();
		}
	}
	EConstraintSubType GetSubType() const override { return EConstraintSubType::User1; }
	void NotifyShapeChanged(const BodyID &, Vec3Arg) override {}
	void ResetWarmStart() override {}
	void WarmStartVelocityConstraint(float) override {}
	bool SolvePositionConstraint(float, float) override { return false; }
	Ref<ConstraintSettings> GetConstraintSettings() const override { return nullptr; }
	Mat44 GetConstraintToBody1Matrix() const override { return Mat44::sIdentity(); }
	Mat44 GetConstraintToBody2Matrix() const override { return Mat44::sIdentity(); }

protected:
	// Arms are from the centres of mass to where an impulse acts.
	struct Arms { Vec3 other, body; };

	Vec3 velocity(const Arms &arms) const { return mBody2->GetPointVelocityCOM(arms.body) - mBody1->GetPointVelocityCOM(arms.other); }

	// impulseFor returns the impulse along a change of velocity that makes that change.
	Vec3 impulseFor(const Arms &arms, Vec3Arg change) const {
		Vec3 direction = change.NormalizedOr(Vec3::sZero()), a = arms.other.Cross(direction), b = arms.body.Cross(direction);
		return change / (inverseMass[0] + inverseMass[1] + a.Dot(inverseInertia[0].Multiply3x3(a)) + b.Dot(inverseInertia[1].Multiply3x3(b)));
	}

	void push(const Arms &arms, Vec3Arg impulse) {
		add(0, -impulse, impulse.Cross(arms.other));
		add(1, impulse, arms.body.Cross(impulse));
	}

	void add(int i, Vec3Arg impulse, Vec3Arg angular) {
		if (inverseMass[i] == 0)
			return;
		MotionProperties *motion = (i == 0 ? mBody1 : mBody2)->GetMotionProperties();
		motion->AddLinearVelocityStep(impulse * inverseMass[i]);
		motion->AddAngularVelocityStep(inverseInertia[i].Multiply3x3(angular));
	}

	// along and across bring a part of the velocity towards a target, and keep the sum of their impulses within limits.
	void along(const Arms &arms, Vec3Arg axis, float target, float &sum, float least, float most) {
		float before = sum;
		sum = Clamp(sum + impulseFor(arms, axis * (target - velocity(arms).Dot(axis))).Dot(axis), least, most);
		push(arms, axis * (sum - before));
	}
	void across(const Arms &arms, Vec3Arg axis, Vec3Arg target, Vec3 &sum, float most) {
		Vec3 before = sum, missing = target - velocity(arms);
		sum = shortened(sum + impulseFor(arms, missing - axis * missing.Dot(axis)), most);
		push(arms, sum - before);
	}

	static Vec3 shortened(Vec3Arg v, float most) { return v.Length() > most ? v * (most / v.Length()) : v; }

	float inverseMass[2];
	Mat44 inverseInertia[2];
};

class DriveConstraint final : public Brief {
public:
	DriveConstraint(Body &ground, Body &body, const fw_drive &drive, Vec3Arg groundArm) : Brief(ground, body), drive(drive), arms{groundArm, Vec3::sZero()} {}

	bool SolveVelocityConstraint(float seconds) override {
		Vec3 up = vec(drive.up), target = vec(drive.velocity);
		across(arms, up, target, level, drive.maxForce * seconds);
		along(arms, up, target.Dot(up), lift, -drive.maxPress * seconds, drive.maxLift * seconds);
		return true;
	}

private:
	const fw_drive &drive;
	Arms arms;
	Vec3 level = Vec3::sZero();
	float lift = 0;
};

// KinematicContact keeps a body out of a kinematic shape. Jolt's own contacts would press without limit.
class KinematicContact final : public Brief {
public:
	struct Point {
		Vec3 arm, slide;
		float leastSpeed, push;
	};

	KinematicContact(Body &body, const fw_kinematic &shape, Vec3Arg normal, float maxForce) : Brief(Body::sFixedToWorld, body), shape(shape), normal(normal), maxForce(maxForce) {}

	bool SolveVelocityConstraint(float seconds) override {
		for (Point &p : points) {
			Arms arms{Vec3::sZero(), p.arm};
			float others = max(0.0f, load - p.push);
			along(arms, normal, p.leastSpeed, p.push, 0, max(0.0f, maxForce * seconds - others));
			load = others + p.push;
			across(arms, normal, vec(shape.velocity), p.slide, p.push * shape.friction * mBody2->GetFriction());
		}
		return true;
	}

	const fw_kinematic &shape;
	Vec3 normal;
	float maxForce, load = 0;
	StaticArray<Point, 4> points;
};

class RollingFriction final : public Brief {
public:
	RollingFriction(Body &other, Body &body, float maxImpulse) : Brief(other, body), maxImpulse(maxImpulse) {}

	bool SolveVelocityConstraint(float) override {
		Vec3 roll = mBody2->GetAngularVelocity() - mBody1->GetAngularVelocity(), axis = roll.NormalizedOr(Vec3::sZero()), before = sum;
		float response = axis.Dot((inverseInertia[0] + inverseInertia[1]).Multiply3x3(axis));
		if (response <= 0)
			return false;
		sum = shortened(sum - roll / response, maxImpulse);
		add(0, Vec3::sZero(), before - sum);
		add(1, Vec3::sZero(), sum - before);
		return true;
	}

private:
	float maxImpulse;
	Vec3 sum = Vec3::sZero();
};
