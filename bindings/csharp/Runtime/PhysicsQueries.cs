namespace Footwork
{
    /// <summary>
    /// The game's own physics. It is asked only within a call on a sim, on that thread. After an exception,
    /// the rest of that call finds nothing, and then the call throws it.
    /// </summary>
    public abstract class PhysicsQueries
    {
        /// <summary>Finds the first touch of a capsule that moves by Delta. Give its Point, Normal and Fraction.</summary>
        public abstract bool Sweep(Query query, out Contact first);

        /// <summary>Likewise, for a ray from Center.</summary>
        public abstract bool Ray(Query query, out Contact first);

        /// <summary>Fills in what a capsule overlaps, with Point, Normal and Depth, and returns how many there are.</summary>
        public virtual int Overlap(Query query, Contact[] contacts) => 0;

        /// <summary>Fills in the volumes that hold Center, and returns how many there are.</summary>
        public virtual int Volumes(Query point, Volume[] volumes) => 0;
    }
}
