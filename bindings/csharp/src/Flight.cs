using System;

namespace Arcshot;

/// <summary>Where a launch goes. Made by <see cref="Solver.Fly"/>; each question flies it from the start.</summary>
public readonly unsafe struct Flight
{
    private readonly Solver? _solver;
    private readonly Launch _launch;

    internal Flight(Solver solver, in Launch launch) => (_solver, _launch) = (solver, launch);

    private Solver Gun => _solver ?? throw new InvalidOperationException("Make a flight by Solver.Fly.");

    /// <summary>The state so many seconds after the launch.</summary>
    public Result<FlightPoint> At(double time)
    {
        Result<FlightPoint> result = default;
        result.Ending = Gun.End(Native.arcshot_flight_at(Gun.Handle, _launch, time, ref result.Answer));
        return result;
    }

    /// <summary>Where the shot first stops rising.</summary>
    public Result<FlightPoint> Apex()
    {
        Result<FlightPoint> result = default;
        result.Ending = Gun.End(Native.arcshot_apex(Gun.Handle, _launch, ref result.Answer));
        return result;
    }

    /// <summary>Where the shot first comes down through a coordinate along the up axis.</summary>
    public Result<FlightPoint> Landing(double height = 0)
    {
        Result<FlightPoint> result = default;
        result.Ending = Gun.End(Native.arcshot_landing(Gun.Handle, _launch, height, ref result.Answer));
        return result;
    }

    /// <summary>The first hit; out of range if there is none.</summary>
    public Result<Impact> FirstImpact(World world, in CastOptions? options = null)
    {
        Result<Impact> result = default;
        result.Ending = Gun.End(Native.arcshot_first_impact(Gun.Handle, _launch, NativeObject.Of(world, nameof(world)),
            options ?? Defaults.CastOptions, ref result.Answer), world);
        return result;
    }

    /// <summary>Whether the shot gets to the target that it would reach at that time. If not, it is blocked.</summary>
    public Outcome CheckPath(World world, double time, out Impact obstacle, in CastOptions? options = null)
    {
        obstacle = default;
        return Gun.End(Native.arcshot_check_path(Gun.Handle, _launch, NativeObject.Of(world, nameof(world)), time,
            options ?? Defaults.CastOptions, ref obstacle), world);
    }

    /// <summary>The moment at which the shot is nearest to an actor. Pass the time of its impact.</summary>
    public Result<Approach> ClosestApproach(in Actor actor, double until = 1e9)
    {
        Result<Approach> result = default;
        result.Ending = Gun.End(Native.arcshot_closest_approach(Gun.Handle, _launch, actor, until, ref result.Answer));
        return result;
    }

    /// <summary>
    /// Where the flight is least high over a map, up to a time. Ground within <paramref name="ignored"/> of either end
    /// does not count.
    /// </summary>
    public Result<LowestPass> Clearance(Heightmap map, double time, double ignored = 0)
    {
        Result<LowestPass> result = default;
        result.Ending = Gun.End(Native.arcshot_clearance(Gun.Handle, _launch, NativeObject.Of(map, nameof(map)), time,
            ignored, ref result.Answer), map);
        return result;
    }

    /// <summary>Follows the shot through its bounces, slides and rolls to its end.</summary>
    public Result<BounceEnd> Bounce(World world, in Bouncing rule, SurfaceRule? bySurface = null,
        BounceListener? onBounce = null, in CastOptions? options = null)
    {
        Result<BounceEnd> result = default;
        using var context = new Callbacks(bySurface, onBounce);
        var callbacks = new Native.BounceCallbacks(bySurface is null ? default : Callbacks.Adjust,
            onBounce is null ? default : Callbacks.Bounce, (IntPtr)(&context));
        result.Ending = Gun.End(Native.arcshot_bounce(Gun.Handle, _launch, NativeObject.Of(world, nameof(world)), rule,
            callbacks, options ?? Defaults.CastOptions, ref result.Answer), world);
        return result;
    }

    /// <summary>The line of the first seconds of the flight, in open air.</summary>
    public Result<Line<FlightPoint>> Preview(double duration, Span<Vec3> points, Spacing spacing = default)
    {
        fixed (Vec3* first = points)
        {
            var line = new Native.Line(spacing, first, points.Length);
            FlightPoint end = default;
            int status = Native.arcshot_preview(Gun.Handle, _launch, duration, ref line, ref end);
            return Finish(status, line, end, null);
        }
    }

    /// <summary>
    /// The line up to the impact. If it hits nothing, its end is null, and it runs to the time limit; if none is
    /// set, to 3 s after it falls past the muzzle.
    /// </summary>
    public Result<Line<Impact?>> Preview(World world, Span<Vec3> points, Spacing spacing = default,
        in CastOptions? options = null)
    {
        fixed (Vec3* first = points)
        {
            var line = new Native.Line(spacing, first, points.Length);
            Impact end = default;
            int status = Native.arcshot_preview_impact(Gun.Handle, _launch, NativeObject.Of(world, nameof(world)),
                options ?? Defaults.CastOptions, ref line, ref end);
            return Finish<Impact?>(status, line, line.HasImpact != 0 ? end : null, world);
        }
    }

    /// <summary>The line through its bounces. Filling the buffer casts twice as often as a given spacing does.</summary>
    public Result<Line<BounceEnd>> Preview(World world, in Bouncing rule, Span<Vec3> points,
        Spacing spacing = default, SurfaceRule? bySurface = null, in CastOptions? options = null)
    {
        using var context = new Callbacks(bySurface);
        var callbacks = new Native.BounceCallbacks(bySurface is null ? default : Callbacks.Adjust, default,
            (IntPtr)(&context));
        fixed (Vec3* first = points)
        {
            var line = new Native.Line(spacing, first, points.Length);
            BounceEnd end = default;
            int status = Native.arcshot_preview_bounces(Gun.Handle, _launch, NativeObject.Of(world, nameof(world)),
                rule, callbacks, options ?? Defaults.CastOptions, ref line, ref end);
            return Finish(status, line, end, world);
        }
    }

    private Result<Line<TEnd>> Finish<TEnd>(int status, in Native.Line line, in TEnd end, World? world) => new()
    {
        Answer = new(Math.Min(line.Count, line.Capacity), line.Count, end),
        Ending = status == (int)Status.InvalidInput && line.Count > line.Capacity
            ? new Outcome(Status.BufferTooSmall, Native.arcshot_message())
            : Gun.End(status, world),
    };
}
