using System;
using System.Runtime.InteropServices;

namespace Arcshot;

/// <summary>Which hit to aim for.</summary>
public enum Arc
{
    /// <summary>The earliest.</summary>
    Low,
    /// <summary>The next one.</summary>
    High,
}

/// <summary>What to hit.</summary>
public struct AimRequest
{
    /// <summary>The muzzle is the weapon's <see cref="Weapon.LaunchHeight"/> above this.</summary>
    public Vec3 From;
    /// <summary>Where the target is now.</summary>
    public Vec3 To;
    /// <inheritdoc cref="Arcshot.Arc"/>
    public Arc Arc;
    private int _hasLifetime;
    /// <summary>Of the target, now.</summary>
    public Vec3 TargetVelocity, TargetAcceleration;
    /// <summary>Added to the shot.</summary>
    public Vec3 ShooterVelocity;
    /// <summary>s until the shot leaves. Shooter and target move on meanwhile.</summary>
    public double Delay;
    private double _lifetime;

    /// <summary>At a target that stands still.</summary>
    public AimRequest(Vec3 from, Vec3 to) => (From, To) = (from, to);

    /// <summary>s from now until the target's path ends. No later hit counts.</summary>
    public double? TargetLifetime
    {
        readonly get => _hasLifetime != 0 ? _lifetime : null;
        set => (_hasLifetime, _lifetime) = (value.HasValue ? 1 : 0, value ?? 0);
    }

    /// <summary>The request for which a mounted solution's <see cref="MountedSolution.Shot"/> is a plain solution.</summary>
    public readonly AimRequest AsFired(in MountedSolution solution)
    {
        _ = Outcome.Of(Native.arcshot_request_as_fired(this, solution, out var fired));
        return fired;
    }

    /// <summary>The launch that fires a solution of this request.</summary>
    public readonly Launch LaunchOf(in Solution solution)
    {
        _ = Outcome.Of(Native.arcshot_launch_of(this, solution, out var launch));
        return launch;
    }

    /// <inheritdoc cref="LaunchOf(in Solution)"/>
    public readonly Launch LaunchOf(in MountedSolution solution) => AsFired(solution).LaunchOf(solution.Shot);
}

/// <summary>How to fire.</summary>
public readonly struct Solution
{
    /// <summary>Of the barrel; a unit vector.</summary>
    public readonly Vec3 Direction;
    /// <summary>m/s at the muzzle, the shooter's own included.</summary>
    public readonly Vec3 Velocity;
    /// <summary>s from the shot to the hit.</summary>
    public readonly double Time;
    /// <summary>m/s.</summary>
    public readonly Vec3 ImpactVelocity;
    /// <summary>m/s: the weapon's, unless the aim left the speed free.</summary>
    public readonly double Speed;
    /// <summary><see cref="Direction"/> as east, north and up.</summary>
    public readonly Vec3 LocalDirection;
    /// <summary>Where the shot meets the target: the place for a lead marker.</summary>
    public readonly Vec3 AimPoint;

    /// <summary>Radians above level.</summary>
    public double Elevation => LocalDirection.Angles.Elevation;
    /// <summary>Radians clockwise from north, from 0 up to 2π.</summary>
    public double Heading => LocalDirection.Angles.Heading;
}

/// <summary>Every way to hit a target, earliest first.</summary>
public readonly struct Solutions
{
    private readonly Solution _0, _1, _2, _3, _4, _5;
    /// <summary>Up to six.</summary>
    public readonly int Count;
    private readonly int _hasMore;

    /// <summary>Whether there were more than six.</summary>
    public bool HasMore => _hasMore != 0;

    /// <summary>One of them.</summary>
    public Solution this[int index] => (index < Count ? index : -1) switch
    {
        0 => _0,
        1 => _1,
        2 => _2,
        3 => _3,
        4 => _4,
        5 => _5,
        _ => throw new ArgumentOutOfRangeException(nameof(index)),
    };
}

/// <summary>The answer to one request of a batch or a salvo.</summary>
public readonly struct Answer
{
    /// <summary>All zeros unless it is <see cref="Ok"/>.</summary>
    public readonly Solution Shot;
    private readonly IntPtr _message;
    /// <summary>How this aim ended.</summary>
    public readonly Status Status;

    /// <summary>Whether there is a shot.</summary>
    public bool Ok => Status == Status.Ok && _message != IntPtr.Zero;
    /// <inheritdoc cref="Outcome.Message"/>
    public string Message => Marshal.PtrToStringAnsi(_message) ?? "Nothing has been aimed.";
}

/// <summary>One gun's part in a salvo.</summary>
public readonly struct SalvoShot(Solver solver, in AimRequest request)
{
    /// <summary>Its delay goes in as the soonest that this gun may fire, and comes back as when to fire.</summary>
    public readonly AimRequest Request = request;
    /// <summary>How to fire, or why this gun cannot.</summary>
    public readonly Answer Answer;
    private readonly int _solver = NativeObject.Of(solver, nameof(solver));
}

/// <summary>Where to shoot from, and along which line.</summary>
public struct ReachRequest
{
    /// <summary>As in an <see cref="AimRequest"/>.</summary>
    public Vec3 From, ShooterVelocity;
    /// <summary>Of the line that the shot is to end on: a coordinate along the up axis.</summary>
    public double Height;
    private double _heading;
    private int _hasHeading;

    /// <summary>Of that line, in radians. By default it is north, or east in a 2D game.</summary>
    public double? Heading
    {
        readonly get => _hasHeading != 0 ? _heading : null;
        set => (_hasHeading, _heading) = (value.HasValue ? 1 : 0, value ?? 0);
    }
}

/// <summary>The farthest that a weapon gets.</summary>
public readonly struct Reach
{
    /// <summary>It gets to <see cref="Position"/>.</summary>
    public readonly Solution Shot;
    /// <summary>The farthest point.</summary>
    public readonly Vec3 Position;
    /// <summary>m from the muzzle: level for a range, upward for a height.</summary>
    public readonly double Distance;
}

/// <summary>A hit, or the shot that gets farthest toward the target.</summary>
public readonly struct Attempt
{
    /// <summary>It gets to <see cref="Position"/>.</summary>
    public readonly Solution Shot;
    /// <summary>Where the shot is nearest.</summary>
    public readonly Vec3 Position;
    /// <summary>m from there to where the target is by then.</summary>
    public readonly double Shortfall;
    private readonly int _hits;

    /// <summary>Whether the target is in range.</summary>
    public bool Hits => _hits != 0;
}

/// <summary>A gun on a pivot, on a hull that may tilt. Its angles are in radians.</summary>
public struct Mount
{
    /// <summary>m to the hull's right, forward and up, from where the muzzle would be.</summary>
    public Vec3 Pivot;
    /// <summary>m from the pivot to the muzzle.</summary>
    public double BarrelLength;
    /// <summary>A limit of the elevation above the hull's deck.</summary>
    public double Lowest, Highest;
    /// <summary>A limit of the traverse, which runs clockwise from the first to the second; 0 is the hull's forward.</summary>
    public double Leftmost, Rightmost;
    /// <summary>Of the hull. Zero means the environment's.</summary>
    public Vec3 Forward, Up;
    /// <summary>How far it turns in a second. Zero means that it takes no time.</summary>
    public double TraverseRate, ElevationRate;
    /// <summary>Where it points now.</summary>
    public double PresentTraverse, PresentElevation;

    /// <summary>A mount with no limits.</summary>
    public Mount() => this = Defaults.Mount;
}

/// <summary>How to fire from a mount.</summary>
public readonly struct MountedSolution
{
    /// <inheritdoc cref="Solution"/>
    public readonly Solution Shot;
    /// <summary>When the shot leaves.</summary>
    public readonly Vec3 Muzzle;
    /// <summary>The muzzle less the weapon's <see cref="Weapon.LaunchHeight"/>.</summary>
    public readonly Vec3 From;
    /// <summary>The barrel's direction as the hull's right, forward and up.</summary>
    public readonly Vec3 HullDirection;
    /// <summary>s until the shot leaves: the request's delay, or longer if the mount must turn.</summary>
    public readonly double Delay;

    /// <summary>Radians above the hull's deck.</summary>
    public double HullElevation => HullDirection.Angles.Elevation;
    /// <summary>Radians to the right of the hull's forward, from -π to π.</summary>
    public double Traverse => HullDirection.Angles.Traverse;
}

/// <summary>Where a target will be, so many seconds from now. It is asked in any order.</summary>
public delegate Vec3 TargetPath(double time);

/// <summary>How to search for a throw. The two lengths are always in metres.</summary>
public struct ThrowOptions
{
    /// <summary>The throw's top is this far from that of any throw that is blocked. Default: 0.25.</summary>
    public double Headroom;
    /// <summary>Their default margin is 0.01.</summary>
    public CastOptions Casts;
    /// <summary>An opening this wide in a flat wall is found. Default: 0.2.</summary>
    public double SmallestOpening;

    /// <summary>The defaults.</summary>
    public ThrowOptions() => this = Defaults.ThrowOptions;
}
