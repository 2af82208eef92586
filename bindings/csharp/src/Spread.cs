using System;

namespace Arcshot;

/// <summary>How a spread's angles are meant.</summary>
public enum SpreadShape
{
    /// <summary>They are standard deviations.</summary>
    Normal,
    /// <summary>They are half widths, and shots fill the cone evenly.</summary>
    Cone,
}

/// <summary>How a weapon's shots scatter around its aim.</summary>
public struct Spread
{
    /// <summary>Radians to either side of the barrel, and above and below it.</summary>
    public double Horizontal, Vertical;
    /// <summary>A standard deviation, as a share of the speed: 0.01 is 1%.</summary>
    public double Speed;
    /// <inheritdoc cref="SpreadShape"/>
    public SpreadShape Shape;
}

/// <summary>The beaten zone: where most shots cross a plane.</summary>
public readonly struct Ellipse
{
    /// <summary>Its middle.</summary>
    public readonly Vec3 Centre;
    /// <summary>A unit vector.</summary>
    public readonly Vec3 MajorAxis, MinorAxis;
    /// <summary>Along that axis.</summary>
    public readonly double MajorRadius, MinorRadius;
}

/// <summary>What a shot may hit, as it is now. It moves without turning, as the request says.</summary>
public readonly struct Target
{
    private readonly Vec3 _centre;
    private readonly double _radius;
    private readonly Vec3 _normal, _halfSize;
    private readonly Axes _axes;
    private readonly Shape _shape;

    private Target(Shape shape, Vec3 centre, double radius, Vec3 normal, in BoxShape box = default) =>
        (_shape, _centre, _radius, _normal, _halfSize, _axes) = (shape, centre, radius, normal, box.HalfSize, box.Axes);

    private enum Shape { Sphere, Box, Disc, Blast }

    /// <summary>A ball.</summary>
    public static Target Sphere(Vec3 centre, double radius) => new(Shape.Sphere, centre, radius, default);
    /// <summary>A box.</summary>
    public static Target Box(in BoxShape box) => new(Shape.Box, box.Centre, 0, default, box);
    /// <summary>Flat, and hit from either side. With no normal it faces the muzzle.</summary>
    public static Target Disc(Vec3 centre, double radius, Vec3 normal = default) =>
        new(Shape.Disc, centre, radius, normal);
    /// <summary>A shot counts if it lands within the radius. With no normal the ground is level.</summary>
    public static Target Blast(Vec3 centre, double radius, Vec3 normal = default) =>
        new(Shape.Blast, centre, radius, normal);
}

/// <summary>How to count cover in a hit chance.</summary>
public struct CoverOptions
{
    /// <summary>Their default margin is 0.01.</summary>
    public CastOptions Casts;
    /// <summary>The most to fly. An eighth of the default is right to about three percentage points.</summary>
    public int Shots;

    /// <summary>The defaults.</summary>
    public CoverOptions() => this = Defaults.CoverOptions;
}

// For a mounted solution, pass these calls request.AsFired(solution) and solution.Shot.
public sealed unsafe partial class Solver
{
    /// <summary>A launch with a random error of direction and speed. A seed gives the same shot on every platform.</summary>
    public Launch DrawShot(in Launch aimed, in Spread spread, ulong seed, Vec3 shooterVelocity = default)
    {
        _ = End(Native.arcshot_draw_shot(Handle, aimed, spread, seed, shooterVelocity, out var drawn));
        return drawn;
    }

    /// <summary>The same from three of your own random numbers, from 0 to 1.</summary>
    public Launch DrawShot(in Launch aimed, in Spread spread, Vec3 numbers, Vec3 shooterVelocity = default)
    {
        _ = End(Native.arcshot_draw_shot_from(Handle, aimed, spread, &numbers, shooterVelocity, out var drawn));
        return drawn;
    }

    /// <summary>
    /// The ellipse that holds a share of the shots, on the plane through the aim point that has this normal, or else on
    /// level ground. With <paramref name="facesShot"/>, the plane faces the arriving shot.
    /// </summary>
    public Result<Ellipse> BeatenZone(in AimRequest request, in Solution shot, in Spread spread, double share = 0.9,
        Vec3 normal = default, bool facesShot = false)
    {
        Result<Ellipse> result = default;
        var options = new Native.ZoneOptions(share, normal, facesShot ? 1 : 0);
        result.Ending = End(Native.arcshot_beaten_zone(Handle, request, shot, spread, options, ref result.Answer));
        return result;
    }

    /// <summary>From 0 to 1, and right to a percentage point.</summary>
    public Result<double> HitChance(in AimRequest request, in Solution shot, in Spread spread, in Target target)
    {
        Result<double> result = default;
        result.Ending = End(Native.arcshot_hit_chance(Handle, request, shot, spread, target, ref result.Answer));
        return result;
    }

    /// <summary>The same, but a shot that hits the world first is a miss. It takes about a millisecond.</summary>
    public Result<double> HitChance(in AimRequest request, in Solution shot, in Spread spread, in Target target,
        World world, in CoverOptions? options = null)
    {
        Result<double> result = default;
        result.Ending = End(Native.arcshot_hit_chance_in_world(Handle, request, shot, spread, target, Of(world,
            nameof(world)), options ?? Defaults.CoverOptions, ref result.Answer), world);
        return result;
    }

    /// <summary>
    /// A shot that passes the target at a distance. The side is in radians clockwise from above, as the arriving shot
    /// sees it.
    /// </summary>
    public Result<MountedSolution> NearMiss(in AimRequest request, double distance, double side = Math.PI / 2,
        in Mount? mount = null)
    {
        Result<MountedSolution> result = default;
        result.Ending = End(Native.arcshot_near_miss(Handle, request, distance, side, mount ?? Defaults.Mount,
            ref result.Answer));
        return result;
    }
}
