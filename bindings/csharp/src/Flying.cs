namespace Arcshot;

/// <summary>
/// The start of a flight. The velocity includes the shooter's own, as a solution's does. The axis is the barrel's
/// direction, for forces; zero means along the velocity.
/// </summary>
public record struct Launch(Vec3 From, Vec3 Velocity, Vec3 Axis = default);

/// <summary>A shot's state, so many seconds after its launch.</summary>
public readonly record struct FlightPoint(Vec3 Position, Vec3 Velocity, double Time);

/// <summary>Someone whom a shot may pass, as they are at the launch.</summary>
public record struct Actor(Vec3 Position, Vec3 Velocity = default, Vec3 Acceleration = default);

/// <summary>Where a shot is nearest to an actor. The offset is from the actor to the shot.</summary>
public readonly record struct Approach(double Distance, double Time, Vec3 Position, Vec3 Velocity, Vec3 Offset);

/// <summary>Where a flight is least high over the ground. The height is negative under it.</summary>
public readonly record struct LowestPass(double Height, Vec3 Position, double Time);

/// <summary>What a bounce takes of the speed along the surface.</summary>
public enum FrictionLaw
{
    /// <summary>Up to the friction times the change in speed across it, as for a rigid body.</summary>
    Coulomb,
    /// <summary>That share of it, however hard the hit.</summary>
    Proportional,
}

/// <summary>How a shot bounces, slides and rolls.</summary>
public struct Bouncing
{
    /// <summary>The share of its speed into a surface that the shot comes back with. Default: 0.5.</summary>
    public double Restitution;
    /// <summary>Default: 0.3.</summary>
    public double Friction;
    /// <summary>s from the launch to the end. By default there is none.</summary>
    public double Fuse;
    /// <summary>Over mass times radius squared: 0.4 for a ball, 0.5 for a disc. With 0 it cannot roll.</summary>
    public double Inertia;
    /// <summary>The force against rolling, over the weight.</summary>
    public double RollingResistance;
    /// <summary>m/s: a slower hit does not rebound. Unity's is 2.</summary>
    public double BounceThreshold;
    /// <summary>It ends on the hit after this many. Default: 100.</summary>
    public int MostBounces;
    /// <inheritdoc cref="Arcshot.FrictionLaw"/>
    public FrictionLaw FrictionLaw;

    /// <summary>The defaults.</summary>
    public Bouncing() => this = Defaults.Bouncing;

    /// <summary>The velocity after one bounce off a normal.</summary>
    public readonly Vec3 Rebound(Vec3 velocity, Vec3 normal)
    {
        _ = Outcome.Of(Native.arcshot_rebound(velocity, normal, this, out var after));
        return after;
    }
}

/// <summary>Changes a fresh copy of the rule for one contact. It may be asked more than once about one place.</summary>
public delegate void SurfaceRule(in Impact contact, ref Bouncing rule);

/// <summary>Hears of each bounce.</summary>
public delegate void BounceListener(in Impact contact, in Vec3 velocityAfter);

/// <summary>Why a bouncing shot ended.</summary>
public enum Ending
{
    /// <summary>It stopped.</summary>
    AtRest,
    /// <summary>Its fuse ran out.</summary>
    Fuse,
    /// <summary>It hit again after its last bounce.</summary>
    BounceLimit,
    /// <summary>The weapon's <see cref="Weapon.MaxFlightTime"/>, or <see cref="CastOptions.Until"/>.</summary>
    FlightTime,
    /// <summary>No time limit was set, and it moves on with no end in sight.</summary>
    Endless,
}

/// <summary>Where a bouncing shot ends. Sliding does not count as a bounce.</summary>
public readonly record struct BounceEnd(Vec3 Position, Vec3 Velocity, double Time, Ending Ending, int Bounces);

/// <summary>How a line's points are spaced. By default they fill the buffer, evenly in time.</summary>
public readonly struct Spacing
{
    internal readonly double Gap;
    internal readonly int Measure;

    private Spacing(int measure, double gap) => (Measure, Gap) = (measure, gap);

    /// <summary>A point every so many seconds; with 0, as many as the buffer holds.</summary>
    public static Spacing EvenInTime(double interval = 0) => new(0, interval);
    /// <summary>A point every so far along the curve; with 0, as many as the buffer holds.</summary>
    public static Spacing EvenAlongPath(double distance = 0) => new(1, distance);
    /// <summary>As few points as keep the lines between them within a distance of the curve.</summary>
    public static Spacing WithinSag(double distance) => new(2, distance);
}

/// <summary>
/// A preview: how many points were written to the buffer, how many the whole line takes, and how it ends.
/// </summary>
public readonly record struct Line<TEnd>(int Count, int PointsNeeded, TEnd End);
