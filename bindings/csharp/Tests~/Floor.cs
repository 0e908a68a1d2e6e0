using System;

namespace Footwork.Tests
{
    /// <summary>An icy floor at Y = 0, in metres, with water beyond X = 5.</summary>
    sealed class Floor : PhysicsQueries
    {
        static readonly Name Ice = new Name("ice");

        public Action OnQuery { get; set; }

        public override bool Sweep(Query query, out Contact first)
        {
            OnQuery?.Invoke();
            double gap = query.Center.Y - query.HalfHeight, fraction = Math.Max(gap, 0) / -query.Delta.Y;
            Vec3 center = query.Center + query.Delta * fraction;
            first = new Contact { Point = new Vec3(center.X, 0, center.Z), Normal = new Vec3(0, 1, 0), Fraction = fraction, Tag = Ice };
            return query.Delta.Y < 0 && fraction <= 1;
        }

        public override bool Ray(Query query, out Contact first) => Sweep(query, out first);

        public override int Overlap(Query query, Contact[] contacts)
        {
            contacts[0] = new Contact { Point = new Vec3(query.Center.X, 0, query.Center.Z), Normal = new Vec3(0, 1, 0), Depth = query.HalfHeight - query.Center.Y };
            return contacts[0].Depth > 0 ? 1 : 0;
        }

        public override int Volumes(Query point, Volume[] volumes)
        {
            volumes[0] = new Volume { Center = new Vec3(105, 0, 0), HalfSize = new Vec3(100, 9, 100), Water = true };
            return point.Center.X > 5 ? 1 : 0;
        }
    }
}
