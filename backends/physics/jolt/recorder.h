// Jolt's saved state, taken apart and put together. Jolt trusts what it restores, so it is never given
// bytes from elsewhere: only streams that are written here, from numbers that have been checked.

#pragma once

static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5, "the layouts in this file are those of Jolt 5.5");

// Cached is a manifold, and the body with the higher id of its two.
struct Cached {
	BodyID body;
	fw_manifold manifold;
	Float3 normal; // towards the body, in its axes

	float push() const {
		float sum = 0;
		for (uint32 i = 0; i < manifold.count; i++)
			sum += manifold.points[i].push;
		return sum;
	}
};

class Recorder final : public StateRecorder {
public:
	void WriteBytes(const void *data, size_t size) override {
		if (bytes.size() < end + size)
			bytes.resize(2 * (end + size));
		std::memcpy(&bytes[end], data, size);
		end += size;
	}
	void ReadBytes(void *data, size_t size) override {
		std::memcpy(data, &bytes[next], size);
		next += size;
	}
	bool IsEOF() const override { return next > end; }
	bool IsFailed() const override { return false; }

	void saveBody(const PhysicsSystem &system, const Body &body, fw_state &s) {
		reset();
		system.SaveBodyState(body, *this);
		s.awake = take<bool>();
		Read(s.pose), Read(s.velocity), Read(s.spin);
		take<Forces>();
		Read(s.sleepTest);
	}

	void restoreBody(PhysicsSystem &system, Body &body, const fw_state &s) {
		reset();
		Write(s.awake != 0), Write(s.pose), Write(s.velocity), Write(s.spin), Write(Forces{}), Write(s.sleepTest), Write(body.GetAllowSleeping());
		system.RestoreBodyState(body, *this);
	}

	void saveJoint(const Constraint &joint, fw_joint_state &s) {
		reset();
		joint.SaveState(*this);
		std::memcpy(s.impulses, &bytes[sizeof(bool)], impulseBytes(joint));
	}

	void restoreJoint(Constraint &joint, const fw_joint_state &s) {
		reset();
		joint.SaveState(*this);
		std::memcpy(&bytes[sizeof(bool)], s.impulses, impulseBytes(joint));
		joint.RestoreState(*this);
	}

	// saveContacts leaves out the manifolds that bore no load.
	void saveContacts(const PhysicsSystem &system, std::vector<Cached> &into) {
		reset();
		system.SaveState(*this, EStateRecorderState::Contacts);
		take<EStateRecorderState>();
		into.clear();
		for (uint32 pairs = take<uint32>(); pairs > 0; pairs--) {
			take<BodyPair>(), take<RelativePose>();
			for (uint32 manifolds = take<uint32>(); manifolds > 0; manifolds--) {
				Cached c{};
				fw_manifold &m = c.manifold;
				Read(m.other), Read(m.otherPart), Read(c.body), Read(m.part);
				m.count = take<uint16>();
				Read(c.normal);
				ReadBytes(m.points, m.count * sizeof m.points[0]);
				if (c.push() > 0)
					into.push_back(c);
			}
		}
	}

	// restoreContacts also tells Jolt that the last sub-step was as long as the next.
	bool restoreContacts(PhysicsSystem &system, const std::vector<Cached> &contacts, float seconds) {
		reset();
		Write(EStateRecorderState::Global | EStateRecorderState::Contacts), Write(seconds), Write(system.GetGravity());
		Write(uint32(contacts.size()));
		for (const Cached &c : contacts) {
			const fw_manifold &m = c.manifold;
			Write(BodyPair(BodyID(m.other), c.body)), Write(RelativePose{}), Write(uint32(1));
			Write(m.other), Write(m.otherPart), Write(c.body), Write(m.part), Write(uint16(m.count)), Write(c.normal);
			WriteBytes(m.points, m.count * sizeof m.points[0]);
		}
		Write(uint32(0)); // of the contacts that sweeps found
		return system.RestoreState(*this);
	}

private:
	struct Forces { fw_vec force, torque; };
	struct RelativePose { fw_vec position, rotation; }; // only for reusing contacts, which is turned off

	static size_t impulseBytes(const Constraint &joint) { return sizeof(float) * (joint.GetSubType() == EConstraintSubType::Hinge ? 7 : 9); }

	void reset() { next = end = 0; }
	template <class T> T take() {
		T value;
		ReadBytes(&value, sizeof value);
		return value;
	}

	std::vector<char> bytes;
	size_t next = 0, end = 0;
};
