// Jolt's types from the shim's, and back.

#pragma once

inline Vec3 vec(fw_vec v) { return Vec3(v.x, v.y, v.z); }
inline fw_vec plain(Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline fw_bounds plain(const AABox &b) { return {plain(b.mMin), plain(b.mMax)}; }
inline Quat quat(fw_quat q) { return Quat(q.x, q.y, q.z, q.w); }
inline Mat44 matrix(const fw_pose &p) { return Mat44::sRotationTranslation(quat(p.rotation), vec(p.position)); }

// Jolt solves in an order that follows from its ids, so they must follow from the state.
// The still level comes first, then the platforms of a step, then the slots.
constexpr uint32 firstBody = 1 + fw_max_platforms;
inline BodyID idOf(int32_t slot) { return BodyID(firstBody + uint32(slot)); }
inline int32_t slotOf(BodyID id) { return id.GetIndex() < firstBody ? fw_no_slot : int32_t(id.GetIndex() - firstBody); }

// roundedEdge is the radius of the edges of a box or a hull. Jolt is slower and less exact with none.
constexpr float roundedEdge = 0.004f;

inline ShapeRefC makeShape(const fw_form &form, const fw_vec *points = nullptr, int32_t count = 0) {
	float radius = form.half.x, tube = form.half.z - radius;
	if (form.kind == fw_box)
		return new BoxShape(vec(form.half), min(roundedEdge, vec(form.half).ReduceMin() / 2));
	if (form.kind == fw_hull) {
		ConvexHullShapeSettings hull;
		hull.mMaxConvexRadius = roundedEdge;
		for (int32_t i = 0; i < count; i++)
			hull.mPoints.push_back(vec(points[i]));
		Shape::ShapeResult made = hull.Create();
		return made.IsValid() ? made.Get().GetPtr() : nullptr;
	}
	if (form.kind == fw_sphere || tube <= 0)
		return new SphereShape(radius);
	return new RotatedTranslatedShape(Vec3::sZero(), Quat::sRotation(Vec3::sAxisX(), JPH_PI / 2), new CapsuleShape(tube, radius));
}
