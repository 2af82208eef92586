using System;

namespace Arcshot;

/// <summary>How a round steers.</summary>
public enum Guidance
{
    /// <summary>Toward where both would meet.</summary>
    Lead,
    /// <summary>Toward where the target is.</summary>
    Pursuit,
}

/// <summary>How one kind of round flies. Its rounds fly on after it is disposed of.</summary>
public sealed class ProjectileType : NativeObject
{
    /// <summary>
    /// Its rounds fly as the solver aims now. Each is a ball of that radius, and once it has a target it turns by
    /// up to so many radians a second.
    /// </summary>
    public ProjectileType(Solver solver, double radius = 0, double turnRate = 0, Guidance guidance = Guidance.Lead) =>
        End(Native.arcshot_projectile_type_create(Of(solver, nameof(solver)), new(radius, turnRate, guidance),
            out Handle), solver);

    private protected override int Destroy(int handle) => Native.arcshot_projectile_type_destroy(handle);
}

/// <summary>Names one round, until that ends. The slot is below the pool's capacity, so it can index an array of yours.</summary>
public readonly record struct ProjectileId(int Slot, uint Generation);

/// <summary>A round, so many seconds after its launch. The data is your own.</summary>
public readonly record struct Projectile(ProjectileId Id, long Data, Vec3 Position, Vec3 Velocity, double Time);

/// <summary>What a <see cref="HitRule"/> is asked about.</summary>
public readonly struct ProjectileHit
{
    /// <summary>The round's.</summary>
    public readonly ProjectileId Id;
    /// <summary>Your own.</summary>
    public readonly long Data;
    /// <inheritdoc cref="Arcshot.Impact"/>
    public readonly Impact Impact;
    /// <summary>s from the hit to the end of the frame.</summary>
    public readonly double TimeLeft;
    private readonly int _isMoving;

    /// <summary>Whether it hit the moving world, and not the level.</summary>
    public bool IsMoving => _isMoving != 0;
}

/// <summary>What becomes of a round that hits something.</summary>
public enum HitAction
{
    /// <summary>It ends.</summary>
    Stop,
    /// <summary>It glances off.</summary>
    Deflect,
    /// <summary>It comes out on the other side.</summary>
    PassThrough,
    /// <summary>It flies on as if the body were not there.</summary>
    Ignore,
}

/// <summary>A hit rule's answer. Unless the round stops, the rest of its frame is flown.</summary>
public readonly record struct HitResponse(Vec3 Velocity, double Thickness, HitAction Action)
{
    /// <inheritdoc cref="HitAction.Stop"/>
    public static HitResponse Stop => default;
    /// <inheritdoc cref="HitAction.Ignore"/>
    public static HitResponse Ignore => new(default, 0, HitAction.Ignore);

    /// <summary>It goes on with a velocity, which must not point into the surface.</summary>
    public static HitResponse Deflect(Vec3 velocity) => new(velocity, 0, HitAction.Deflect);
    /// <summary>It comes out so much further on, with a velocity.</summary>
    public static HitResponse PassThrough(Vec3 velocity, double thickness = 0) =>
        new(velocity, thickness, HitAction.PassThrough);
}

/// <summary>Decides what becomes of a round. It may use the pool, but not advance it.</summary>
public delegate HitResponse HitRule(in ProjectileHit hit);

/// <summary>A round that has ended with no hit.</summary>
public readonly struct Expiry
{
    /// <summary>As it ended.</summary>
    public readonly Projectile Round;
    /// <summary>s from then to the end of the frame.</summary>
    public readonly double TimeLeft;
    /// <summary>It is OK if its lifetime is over, and else says why it could not be flown on.</summary>
    public readonly Outcome Outcome;
}

/// <summary>Hears of a round that has ended with no hit.</summary>
public delegate void ExpiryListener(in Expiry expiry);

/// <summary>A round where it was nearest to a point, within one frame.</summary>
public readonly struct NearPass
{
    /// <summary>As it was then.</summary>
    public readonly Projectile Round;
    /// <summary>From the point.</summary>
    public readonly double Distance;
    private readonly int _isClosest;

    /// <summary>False if it was already leaving, or is still closing. So it is true once for a pass.</summary>
    public bool IsClosest => _isClosest != 0;
}

/// <summary>What a surface does to a round.</summary>
public struct SurfaceMaterial
{
    /// <summary>Radians: a round that meets the surface at less than this glances off.</summary>
    public double RicochetAngle;
    /// <summary>The share of its speed into the surface, and along it, that a ricochet keeps.</summary>
    public double KeptAcross, KeptAlong;
    private double _resistance, _sheetThickness;
    private int _isPenetrable, _isSheet;

    /// <summary>It stops every round.</summary>
    public SurfaceMaterial() => this = Defaults.Material;

    /// <summary>Invented figures for "glass", "wood", "brick", "concrete", "steel" or "soil".</summary>
    public SurfaceMaterial(string name) =>
        Outcome.Of(Native.arcshot_material_named(name ?? throw new ArgumentNullException(nameof(name)), out this));

    /// <summary>1/s: the speed that a round loses for each length that it goes through. Null lets nothing through.</summary>
    public double? Resistance
    {
        readonly get => _isPenetrable != 0 ? _resistance : null;
        set => (_isPenetrable, _resistance) = (value.HasValue ? 1 : 0, value ?? 0);
    }

    /// <summary>For a surface that has no back, such as a fence of single triangles. Null measures it.</summary>
    public double? SheetThickness
    {
        readonly get => _isSheet != 0 ? _sheetThickness : null;
        set => (_isSheet, _sheetThickness) = (value.HasValue ? 1 : 0, value ?? 0);
    }
}
