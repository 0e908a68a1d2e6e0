// Footwork's level as a shape of Jolt's. It has no triangles of its own and asks Go for those near each
// body, so edits and rewinds of the level need no copying.

#pragma once

// Faces is the way to the triangles during a step.
struct Faces {
	uintptr_t caller;
	std::vector<fw_face> found;
	std::unordered_map<uint32, fw_face> touched; // by part
};

class LevelShape final : public Shape {
public:
	// Its space is the world's as the step begins, less an origin.
	LevelShape(Faces &faces, uint64 piece, Vec3Arg origin, const AABox &inWorld)
		: Shape(EShapeType::User1, EShapeSubType::User1), faces(faces), piece(piece), origin(origin), bounds(inWorld.mMin - origin, inWorld.mMax - origin) {}

	static void registerWithJolt() {
		for (EShapeSubType convex : sConvexSubShapeTypes) {
			CollisionDispatch::sRegisterCollideShape(convex, EShapeSubType::User1, collide);
			CollisionDispatch::sRegisterCastShape(convex, EShapeSubType::User1, cast);
		}
	}

	AABox GetLocalBounds() const override { return bounds; }
	uint GetSubShapeIDBitsRecursive() const override { return 32; }
	bool MustBeStatic() const override { return piece == 0; }

	// A step calls none of these.
	float GetInnerRadius() const override { return 0; }
	float GetVolume() const override { return 0; }
	Stats GetStats() const override { return Stats(sizeof *this, 0); }
	MassProperties GetMassProperties() const override { return {1, Mat44::sIdentity()}; }
	const PhysicsMaterial *GetMaterial(const SubShapeID &) const override { return PhysicsMaterial::sDefault; }
	Vec3 GetSurfaceNormal(const SubShapeID &, Vec3Arg) const override { return Vec3::sAxisZ(); }
	void GetSubmergedVolume(Mat44Arg, Vec3Arg, const Plane &, float &, float &, Vec3 &) const override {}
	bool CastRay(const RayCast &, const SubShapeIDCreator &, RayCastResult &) const override { return false; }
	void CastRay(const RayCast &, const RayCastSettings &, const SubShapeIDCreator &, CastRayCollector &, const ShapeFilter &) const override {}
	void CollidePoint(Vec3Arg, const SubShapeIDCreator &, CollidePointCollector &, const ShapeFilter &) const override {}
	void CollideSoftBodyVertices(Mat44Arg, Vec3Arg, const CollideSoftBodyVertexIterator &, uint, int) const override {}
	void GetTrianglesStart(GetTrianglesContext &, const AABox &, Vec3Arg, QuatArg, Vec3Arg) const override {}
	int GetTrianglesNext(GetTrianglesContext &, int, Float3 *, const PhysicsMaterial **) const override { return 0; }

private:
	static constexpr uint8 allEdges = 0b111;
	static constexpr float tolerance = 1e-4f;
	// A one-way face lets go of a shape that meets it at a lower cosine, or that is deeper in it.
	static constexpr float fromAbove = 0.2f, through = 0.05f;

	// Hit is where a shape meets one triangle.
	struct Hit {
		CollideShapeResult result;
		const fw_face *face;
		Vec3 corners[3], normal; // in the space of the result
		bool flat;               // it is with the face, and not an edge
		bool whole = false;      // it stands for all the faces in its plane

		bool isBehind(Vec3Arg point) const { return normal.Dot(point - corners[0]) < tolerance; }
		bool isInPlane(const Hit &other) const { return other.flat && normal.Dot(other.normal) > 0.9999f && abs(normal.Dot(other.corners[0] - corners[0])) < tolerance; }

		bool isUnder(Vec3Arg point) const {
			for (int i = 0; i < 3; i++)
				if (normal.Cross(corners[(i + 1) % 3] - corners[i]).Normalized().Dot(point - corners[i]) < -tolerance)
					return false;
			return true;
		}

		bool hides(const Hit &other) const {
			if (!flat || isInPlane(other))
				return whole;
			if (isBehind(other.corners[0]) && isBehind(other.corners[1]) && isBehind(other.corners[2]))
				return true;
			Vec3 point = other.result.mContactPointOn2; // at the foot of a ramp, it is on an edge in the plane
			auto isEnd = [&](Vec3 corner) { return corner.IsClose(point, Square(10 * tolerance)); };
			return !other.flat && isBehind(point) && std::none_of(other.corners, other.corners + 3, isEnd) &&
				std::count_if(other.corners, other.corners + 3, [&](Vec3 corner) { return isBehind(corner); }) == 2;
		}
	};

	// each visits the triangles in a box, turned to face a point: the level's have two sides.
	template <class Visit> void each(AABox box, Vec3Arg from, Visit visit) const {
		box.Translate(origin);
		fwFaces(faces.caller, piece, plain(box));
		for (const fw_face &face : faces.found) {
			Vec3 a = vec(face.corners[0]) - origin, b = vec(face.corners[1]) - origin, c = vec(face.corners[2]) - origin;
			Vec3 normal = (b - a).Cross(c - a);
			if (normal.Dot(from - a) < 0) {
				if (face.oneWay)
					continue;
				std::swap(b, c), normal = -normal;
			}
			SubShapeID part;
			part.SetValue(face.part);
			if (normal.LengthSq() > 1e-20f)
				visit(face, part, a, b, c, normal.Normalized());
		}
	}

	static void collide(const Shape *shape, const Shape *other, Vec3Arg scale, Vec3Arg otherScale, Mat44Arg pose, Mat44Arg otherPose,
			const SubShapeIDCreator &ids, const SubShapeIDCreator &, const CollideShapeSettings &settings, CollideShapeCollector &collector, const ShapeFilter &) {
		auto *level = static_cast<const LevelShape *>(other);
		auto *convex = static_cast<const ConvexShape *>(shape);
		Mat44 relative = otherPose.InversedRotationTranslation() * pose;
		AABox box = shape->GetWorldSpaceBounds(relative, scale);
		box.ExpandBy(Vec3::sReplicate(settings.mMaxSeparationDistance));

		static thread_local std::vector<Hit> hits;
		hits.clear();
		ClosestHitCollisionCollector<CollideShapeCollector> one;
		one.SetContext(collector.GetContext());
		CollideConvexVsTriangles collider(convex, scale, otherScale, pose, otherPose, ids.GetID(), settings, one);
		level->each(box, relative.GetTranslation(), [&](const fw_face &face, SubShapeID part, Vec3 a, Vec3 b, Vec3 c, Vec3 normal) {
			one.Reset();
			collider.Collide(a, b, c, allEdges, part);
			if (!one.HadHit())
				return;
			Hit hit{one.mHit, &face, {otherPose * a, otherPose * b, otherPose * c}, otherPose.Multiply3x3(normal), false};
			float facing = -hit.result.mPenetrationAxis.NormalizedOr(Vec3::sZero()).Dot(hit.normal);
			if (face.oneWay && (facing < fromAbove || hit.result.mPenetrationDepth > through))
				return;
			hit.flat = facing > 0.9999f;
			if (hit.flat)
				flatten(hit, *convex, pose);
			hits.push_back(hit);
		});

		// A shape that lies on a face cannot reach what is behind its plane: the edges at seams, and the sides of tiles.
		std::stable_sort(hits.begin(), hits.end(), [](const Hit &a, const Hit &b) {
			return a.flat != b.flat ? a.flat : a.result.mPenetrationDepth > b.result.mPenetrationDepth;
		});
		auto kept = hits.begin();
		for (Hit &hit : hits) {
			if (collector.ShouldEarlyOut() || std::any_of(hits.begin(), kept, [&](const Hit &k) { return k.hides(hit); }))
				continue;
			level->faces.touched[hit.face->part] = *hit.face;
			if (hit.flat)
				widen(hit, hits);
			collector.AddHit(hit.result);
			*kept++ = hit;
		}
	}

	// flatten takes the rounding out of a hit with a face, which is great if the triangle is.
	static void flatten(Hit &hit, const ConvexShape &shape, Mat44Arg pose) {
		CollideShapeResult &r = hit.result;
		r.mPenetrationAxis = -hit.normal;
		if (r.mShape1Face.size() < 2) {
			ConvexShape::SupportBuffer buffer;
			auto *support = shape.GetSupportFunction(ConvexShape::ESupportMode::IncludeConvexRadius, buffer, Vec3::sOne());
			r.mContactPointOn1 = pose * support->GetSupport(pose.Multiply3x3Transposed(-hit.normal));
		}
		r.mContactPointOn2 = r.mContactPointOn1 + hit.normal * hit.normal.Dot(hit.corners[0] - r.mContactPointOn1);
	}

	// widen makes a hit stand for its whole plane if the shape overhangs nowhere, so that seams add no points.
	static void widen(Hit &hit, const std::vector<Hit> &hits) {
		CollideShapeResult &r = hit.result;
		auto isSupported = [&](Vec3 point) {
			return std::any_of(hits.begin(), hits.end(), [&](const Hit &other) { return hit.isInPlane(other) && other.isUnder(point); });
		};
		if (!isSupported(r.mContactPointOn1) || !std::all_of(r.mShape1Face.begin(), r.mShape1Face.end(), isSupported))
			return;
		float reach = 0;
		for (Vec3 point : r.mShape1Face)
			reach = max(reach, (point - r.mContactPointOn2).Length());
		Vec3 u = hit.normal.GetNormalizedPerpendicular() * (2 * reach + 0.1f), v = hit.normal.Cross(u);
		r.mShape2Face = CollideShapeResult::Face{r.mContactPointOn2 + u, r.mContactPointOn2 + v, r.mContactPointOn2 - u, r.mContactPointOn2 - v};
		hit.whole = true;
	}

	static void cast(const ShapeCast &sweep, const ShapeCastSettings &settings, const Shape *other, Vec3Arg scale, const ShapeFilter &,
			Mat44Arg otherPose, const SubShapeIDCreator &ids, const SubShapeIDCreator &, CastShapeCollector &collector) {
		auto *level = static_cast<const LevelShape *>(other);
		AABox box = sweep.mShapeWorldBounds, end = box;
		end.Translate(sweep.mDirection);
		box.Encapsulate(end);
		CastConvexVsTriangles caster(sweep, settings, scale, otherPose, ids, collector);
		level->each(box, sweep.mCenterOfMassStart.GetTranslation(), [&](const fw_face &face, SubShapeID part, Vec3 a, Vec3 b, Vec3 c, Vec3) {
			level->faces.touched[face.part] = face;
			caster.Cast(a, b, c, allEdges, part);
		});
	}

	Faces &faces;
	uint64 piece;
	Vec3 origin;
	AABox bounds;
};
