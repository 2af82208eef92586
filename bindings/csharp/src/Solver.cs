using System;

namespace Arcshot;

/// <summary>
/// A weapon in an environment: it aims, and it flies launches. Units are metres, seconds and radians, unless the
/// environment has another unit of length. Any number of threads may use one solver. No call makes garbage.
/// </summary>
public sealed unsafe partial class Solver : NativeObject
{
    private const double AnySpeed = 1e12;

    /// <summary>A drag curve has up to 256 points, slowest first, and is copied.</summary>
    /// <exception cref="ArgumentException">A setting makes no sense; the message names it.</exception>
    public Solver(Settings settings, ReadOnlySpan<DragPoint> dragCurve = default) => Store(settings, dragCurve, true);

    private enum Goal { Time, Apex, Elevation, Descent, LeastSpeed }

    /// <summary>As they were given, less the drag curve.</summary>
    public Settings Settings { get; private set; }

    /// <summary>Times shots to hit at one moment, and gives the seconds until then. Their solvers must stay alive.</summary>
    public static Result<double> PlanSalvo(Span<SalvoShot> shots)
    {
        Result<double> result = default;
        fixed (SalvoShot* first = shots)
        {
            result.Ending = Outcome.Of(Native.arcshot_plan_salvo(first, shots.Length, ref result.Answer));
        }
        return result;
    }

    /// <summary>Replaces the settings and the drag curve, as when the wind changes. A failure keeps the old ones.</summary>
    public void Set(Settings settings, ReadOnlySpan<DragPoint> dragCurve = default) =>
        Store(settings, dragCurve, false);

    /// <summary>The flight of a launch.</summary>
    public Flight Fly(in Launch launch) => new(this, launch);

    /// <summary>How to hit the target on the arc that the request names.</summary>
    public Result<Solution> Aim(in AimRequest request)
    {
        Result<Solution> result = default;
        result.Ending = End(Native.arcshot_aim(Handle, request, ref result.Answer));
        return result;
    }

    /// <summary>Every way to hit the target, earliest first.</summary>
    public Result<Solutions> AimAll(in AimRequest request)
    {
        Result<Solutions> result = default;
        result.Ending = End(Native.arcshot_aim_all(Handle, request, ref result.Answer));
        return result;
    }

    /// <summary>Aims many requests, several at once where it can. Each answer has its own status.</summary>
    public void AimBatch(ReadOnlySpan<AimRequest> requests, Span<Answer> answers)
    {
        if (answers.Length != requests.Length)
        {
            throw new ArgumentException("There must be as many answers as requests.", nameof(answers));
        }
        fixed (AimRequest* wanted = requests.Open())
        fixed (Answer* found = answers)
        {
            _ = End(Native.arcshot_aim_batch(Handle, wanted, requests.Length, found));
        }
    }

    /// <summary>The launch, at any speed, that hits after so many seconds.</summary>
    public Result<Solution> AimForTime(in AimRequest request, double time, double maxSpeed = AnySpeed) =>
        AimFreely(request, Goal.Time, time, maxSpeed);

    /// <summary>The launch, at any speed, that tops out at a coordinate along the up axis.</summary>
    public Result<Solution> AimForApex(in AimRequest request, double height, double maxSpeed = AnySpeed) =>
        AimFreely(request, Goal.Apex, height, maxSpeed);

    /// <summary>The launch, at any speed, that hits with the barrel so many radians above level.</summary>
    public Result<Solution> AimAtElevation(in AimRequest request, double elevation, double maxSpeed = AnySpeed) =>
        AimFreely(request, Goal.Elevation, elevation, maxSpeed);

    /// <summary>The launch, at any speed, that arrives so many radians below level.</summary>
    public Result<Solution> AimForDescent(in AimRequest request, double descent, double maxSpeed = AnySpeed) =>
        AimFreely(request, Goal.Descent, descent, maxSpeed);

    /// <summary>The slowest launch that hits.</summary>
    public Result<Solution> AimWithLeastSpeed(in AimRequest request, double maxSpeed = AnySpeed) =>
        AimFreely(request, Goal.LeastSpeed, 0, maxSpeed);

    /// <summary>The farthest point along a heading, at a height, that the weapon can hit.</summary>
    public Result<Reach> GreatestRange(in ReachRequest request = default)
    {
        Result<Reach> result = default;
        result.Ending = End(Native.arcshot_greatest_range(Handle, request, ref result.Answer));
        return result;
    }

    /// <summary>The highest point that the weapon can hit.</summary>
    public Result<Reach> GreatestHeight(in ReachRequest request = default)
    {
        Result<Reach> result = default;
        result.Ending = End(Native.arcshot_greatest_height(Handle, request, ref result.Answer));
        return result;
    }

    /// <summary>A hit if the target is in range, and else the shot that gets farthest toward it.</summary>
    public Result<Attempt> ClosestShot(in AimRequest request)
    {
        Result<Attempt> result = default;
        result.Ending = End(Native.arcshot_closest_shot(Handle, request, ref result.Answer));
        return result;
    }

    /// <summary>From a mount. Outside its limits, the shot to turn toward is the partial result.</summary>
    public Result<MountedSolution> Aim(in AimRequest request, in Mount mount)
    {
        Result<MountedSolution> result = default;
        result.Ending = End(Native.arcshot_aim_mounted(Handle, request, mount, ref result.Answer));
        return result;
    }

    /// <summary>At a path, which takes the place of the target's position and motion in the request.</summary>
    public Result<MountedSolution> AimAtPath(in AimRequest request, TargetPath path, in Mount? mount = null)
    {
        Result<MountedSolution> result = default;
        using var context = new Callbacks(path ?? throw new ArgumentNullException(nameof(path)));
        result.Ending = End(Native.arcshot_aim_at_path(Handle, request, Callbacks.Path, &context,
            mount ?? Defaults.Mount, ref result.Answer));
        return result;
    }

    /// <summary>In a world. If it is blocked, the obstacle says where, and the shot is the partial result.</summary>
    public Result<Solution> Aim(in AimRequest request, World world, out Impact obstacle, in CastOptions? options = null)
    {
        Result<Solution> result = default;
        obstacle = default;
        result.Ending = End(Native.arcshot_aim_in_world(Handle, request, Of(world, nameof(world)),
            options ?? Defaults.CastOptions, ref result.Answer, ref obstacle), world);
        return result;
    }

    /// <summary>From a mount, in a world. The shot is checked from the muzzle on.</summary>
    public Result<MountedSolution> Aim(in AimRequest request, in Mount mount, World world, out Impact obstacle,
        in CastOptions? options = null)
    {
        Result<MountedSolution> result = default;
        obstacle = default;
        result.Ending = End(Native.arcshot_aim_mounted_in_world(Handle, request, mount, Of(world, nameof(world)),
            options ?? Defaults.CastOptions, ref result.Answer, ref obstacle), world);
        return result;
    }

    /// <summary>The earliest arc that nothing blocks. If all are blocked, it tells of the earliest.</summary>
    public Result<Solution> AimClear(in AimRequest request, World world, out Impact obstacle,
        in CastOptions? options = null)
    {
        Result<Solution> result = default;
        obstacle = default;
        result.Ending = End(Native.arcshot_aim_clear(Handle, request, Of(world, nameof(world)),
            options ?? Defaults.CastOptions, ref result.Answer, ref obstacle), world);
        return result;
    }

    /// <summary>The gentlest throw that is clear, at no more than the weapon's speed.</summary>
    public Result<Solution> ThrowOver(in AimRequest request, World world, out Impact obstacle,
        in ThrowOptions? options = null)
    {
        Result<Solution> result = default;
        obstacle = default;
        result.Ending = End(Native.arcshot_throw_over(Handle, request, Of(world, nameof(world)),
            options ?? Defaults.ThrowOptions, ref result.Answer, ref obstacle), world);
        return result;
    }

    private protected override int Destroy(int handle) => Native.arcshot_solver_destroy(handle);

    private Result<Solution> AimFreely(in AimRequest request, Goal goal, double value, double maxSpeed)
    {
        Result<Solution> result = default;
        result.Ending = End(
            Native.arcshot_aim_with_free_speed(Handle, request, (int)goal, value, maxSpeed, ref result.Answer));
        return result;
    }

    private void Store(in Settings settings, ReadOnlySpan<DragPoint> dragCurve, bool isNew)
    {
        fixed (DragPoint* points = dragCurve.Open())
        {
            var whole = settings;
            (whole.Forces.DragCurve, whole.Forces.DragPointCount) = ((IntPtr)points, dragCurve.Length);
            _ = End(isNew ? Native.arcshot_solver_create(whole, out Handle) : Native.arcshot_solver_set(Handle, whole));
        }
        Settings = settings;
    }
}
