using System;
using System.Runtime.InteropServices;

namespace Arcshot;

/// <summary>Endless and of no thickness; it stops shots from either side. With no normal, it is level.</summary>
public record struct PlaneShape(Vec3 Point, Vec3 Normal = default);

/// <summary>A solid ball.</summary>
public record struct SphereShape(Vec3 Centre, double Radius);

/// <summary>A solid box. Its half size is along X, Y and Z, or for a turned box along the east, north and up of its axes.</summary>
public record struct BoxShape(Vec3 Centre, Vec3 HalfSize, Axes Axes = default);

/// <summary>Which part of a <see cref="World"/> was hit.</summary>
public enum WorldPart
{
    /// <summary>What your cast found.</summary>
    Cast,
    /// <summary>One of its planes.</summary>
    Plane,
    /// <summary>One of its spheres.</summary>
    Sphere,
    /// <summary>One of its boxes.</summary>
    Box,
    /// <summary>One of its heightmaps.</summary>
    Heightmap,
}

/// <summary>The first hit on a segment.</summary>
public readonly struct Hit(double fraction, Vec3 normal, long id = 0)
{
    /// <summary>Of the way along the segment, from 0 to 1.</summary>
    public readonly double Fraction = fraction;
    /// <summary>Of the surface. It may have any length, and face either way.</summary>
    public readonly Vec3 Normal = normal;
    /// <summary>An index into the list that <see cref="Part"/> names, or any number that your cast gave.</summary>
    public readonly long Id = id;
    /// <inheritdoc cref="WorldPart"/>
    public readonly WorldPart Part;
}

/// <summary>Your engine's ray cast; for a radius above 0, its sphere cast. It returns whether it hit.</summary>
public delegate bool Cast(in Vec3 from, in Vec3 to, double radius, out Hit hit);

/// <summary>How to fly a shot through a world.</summary>
public struct CastOptions
{
    /// <summary>Always in metres: how far something may reach into a flight unseen by your cast. Default: 0.1.</summary>
    public double Margin;
    /// <summary>s: the flight ends here, or at the weapon's <see cref="Weapon.MaxFlightTime"/>.</summary>
    public double Until;
    /// <summary>A hit this near to the target is a hit on the target, and no obstacle.</summary>
    public double TargetRadius;
    /// <summary>The shot is a ball of this radius, and positions are those of its centre.</summary>
    public double Radius;

    /// <summary>The defaults.</summary>
    public CastOptions() => this = Defaults.CastOptions;
}

/// <summary>Where a shot hits a world.</summary>
public readonly struct Impact
{
    /// <summary>On the surface; for a ball, its centre.</summary>
    public readonly Vec3 Position;
    /// <summary>A unit vector that faces the shot.</summary>
    public readonly Vec3 Normal;
    /// <summary>On arrival.</summary>
    public readonly Vec3 Velocity;
    /// <summary>s since the launch.</summary>
    public readonly double Time;
    /// <summary>As the world reported it.</summary>
    public readonly Hit Hit;
}

/// <summary>
/// What a shot can hit: your engine's cast, shapes and heightmaps. With a cast, all are searched to
/// <see cref="CastOptions.Margin"/>; without one, to a millimetre.
/// </summary>
public sealed unsafe class World : NativeObject
{
    private readonly Caster? _caster;

    /// <summary>Any part may be left out. It copies the lists, and keeps the heightmaps' samples.</summary>
    public World(Cast? cast = null, ReadOnlySpan<PlaneShape> planes = default,
        ReadOnlySpan<SphereShape> spheres = default, ReadOnlySpan<BoxShape> boxes = default,
        ReadOnlySpan<Heightmap> heightmaps = default)
    {
        _caster = cast is null ? null : new Caster(cast);
        Store(planes, spheres, boxes, heightmaps, true);
    }

    /// <summary>Replaces all but the cast.</summary>
    public void SetShapes(ReadOnlySpan<PlaneShape> planes = default, ReadOnlySpan<SphereShape> spheres = default,
        ReadOnlySpan<BoxShape> boxes = default, ReadOnlySpan<Heightmap> heightmaps = default) =>
        Store(planes, spheres, boxes, heightmaps, false);

    /// <summary>The first hit of one ray or sphere; out of range if there is none. Up is the environment's.</summary>
    public Result<Hit> CastThrough(Vec3 from, Vec3 to, Vec3 up, double radius = 0)
    {
        Result<Hit> result = default;
        result.Ending = End(Native.arcshot_world_cast(Handle, from, to, radius, up, ref result.Answer));
        return result;
    }

    private protected override int Destroy(int handle) => Native.arcshot_world_destroy(handle);

    private void Store(ReadOnlySpan<PlaneShape> planes, ReadOnlySpan<SphereShape> spheres,
        ReadOnlySpan<BoxShape> boxes, ReadOnlySpan<Heightmap> heightmaps, bool isNew)
    {
        const int MostOnStack = 256;
        Span<int> maps = heightmaps.Length <= MostOnStack ? stackalloc int[MostOnStack] : new int[heightmaps.Length];
        for (int index = 0; index < heightmaps.Length; ++index)
        {
            maps[index] = Of(heightmaps.Open()[index], nameof(heightmaps));
        }
        fixed (void* firstPlane = planes.Open(), firstSphere = spheres.Open(), firstBox = boxes.Open(),
            firstMap = maps)
        {
            var parts = new Native.WorldParts(planes.Length, spheres.Length, boxes.Length, heightmaps.Length,
                (IntPtr)firstPlane, (IntPtr)firstSphere, (IntPtr)firstBox, (IntPtr)firstMap,
                _caster is null ? default : Callbacks.Cast, _caster?.Context ?? default);
            _ = End(isNew ? Native.arcshot_world_create(parts, out Handle) : Native.arcshot_world_set(Handle, parts));
        }
        foreach (var map in heightmaps.Open())
        {
            GC.KeepAlive(map);
        }
    }

    /// <summary>Lets native code find the cast. It outlasts Dispose, which the cast itself may call.</summary>
    internal sealed class Caster
    {
        public Caster(Cast cast) => (Cast, Context) = (cast, GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.Weak)));

        ~Caster() => GCHandle.FromIntPtr(Context).Free();

        public Cast Cast { get; }
        public IntPtr Context { get; }
    }
}
