using System;
using System.Runtime.InteropServices;

namespace Arcshot;

/// <summary>The C library. Its headers describe each call, and the structs here and elsewhere have their layout.</summary>
internal static unsafe class Native
{
    private const string Library = "arcshot_c";
    private const CallingConvention C = CallingConvention.Cdecl;

    /// <summary>A span to pin or index. Mono 6.8 cannot do either with a read-only one.</summary>
    public static Span<T> Open<T>(this ReadOnlySpan<T> span) =>
        MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);

    // base.h
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_abi_version();
    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr arcshot_message();
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_axes_from_up(in Vec3 up, in Vec3 northward, int isLeftHanded, out Axes axes);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_axes_turned(in Axes axes, double heading, double pitch, double roll,
        out Axes turned);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_direction(in Axes axes, double elevation, double heading, out Vec3 direction);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_angles_of(in Vec3 local, out Angles angles);

    // solver.h
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_environment_named([MarshalAs(UnmanagedType.LPUTF8Str)] string name,
        out SolverEnvironment environment);
    [DllImport(Library, CallingConvention = C)]
    public static extern Settings arcshot_default_settings();
    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr arcshot_engine_name(int index);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_use_engine([MarshalAs(UnmanagedType.LPUTF8Str)] string name,
        ref Settings settings);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_solver_create(in Settings settings, out int solver);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_solver_set(int solver, in Settings settings);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_solver_destroy(int solver);

    // worlds.h
    [DllImport(Library, CallingConvention = C)]
    public static extern HeightmapLayout arcshot_default_layout();
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_heightmap_create(float* samples, int count, in HeightmapLayout layout,
        out int map);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_heightmap_destroy(int map);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_heightmap_ground(int map, in Vec3 point, ref Ground ground);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_world_create(in WorldParts parts, out int world);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_world_set(int world, in WorldParts parts);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_world_destroy(int world);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_world_cast(int world, in Vec3 from, in Vec3 to, double radius, in Vec3 up,
        ref Hit hit);
    [DllImport(Library, CallingConvention = C)]
    public static extern CastOptions arcshot_default_cast_options();

    // aims.h
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_aim(int solver, in AimRequest request, ref Solution solution);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_aim_all(int solver, in AimRequest request, ref Solutions solutions);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_aim_batch(int solver, AimRequest* requests, int count, Answer* answers);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_aim_with_free_speed(int solver, in AimRequest request, int goal, double value,
        double maxSpeed, ref Solution solution);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_greatest_range(int solver, in ReachRequest request, ref Reach reach);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_greatest_height(int solver, in ReachRequest request, ref Reach reach);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_closest_shot(int solver, in AimRequest request, ref Attempt attempt);
    [DllImport(Library, CallingConvention = C)]
    public static extern Mount arcshot_default_mount();
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_aim_mounted(int solver, in AimRequest request, in Mount mount,
        ref MountedSolution solution);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_aim_at_path(int solver, in AimRequest request, IntPtr path, Callbacks* context,
        in Mount mount, ref MountedSolution solution);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_plan_salvo(SalvoShot* shots, int count, ref double timeOnTarget);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_aim_in_world(int solver, in AimRequest request, int world, in CastOptions options,
        ref Solution solution, ref Impact obstacle);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_aim_mounted_in_world(int solver, in AimRequest request, in Mount mount, int world,
        in CastOptions options, ref MountedSolution solution, ref Impact obstacle);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_aim_clear(int solver, in AimRequest request, int world, in CastOptions options,
        ref Solution solution, ref Impact obstacle);
    [DllImport(Library, CallingConvention = C)]
    public static extern ThrowOptions arcshot_default_throw_options();
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_throw_over(int solver, in AimRequest request, int world, in ThrowOptions options,
        ref Solution solution, ref Impact obstacle);

    // flights.h
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_flight_at(int solver, in Launch launch, double time, ref FlightPoint point);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_apex(int solver, in Launch launch, ref FlightPoint point);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_landing(int solver, in Launch launch, double height, ref FlightPoint point);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_first_impact(int solver, in Launch launch, int world, in CastOptions options,
        ref Impact impact);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_check_path(int solver, in Launch launch, int world, double time,
        in CastOptions options, ref Impact obstacle);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_closest_approach(int solver, in Launch launch, in Actor actor, double until,
        ref Approach approach);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_clearance(int solver, in Launch launch, int map, double time, double ignored,
        ref LowestPass pass);
    [DllImport(Library, CallingConvention = C)]
    public static extern Bouncing arcshot_default_bouncing();
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_rebound(in Vec3 velocity, in Vec3 normal, in Bouncing rule, out Vec3 after);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_bounce(int solver, in Launch launch, int world, in Bouncing rule,
        in BounceCallbacks callbacks, in CastOptions options, ref BounceEnd end);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_preview(int solver, in Launch launch, double duration, ref Line line,
        ref FlightPoint end);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_preview_impact(int solver, in Launch launch, int world, in CastOptions options,
        ref Line line, ref Impact end);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_preview_bounces(int solver, in Launch launch, int world, in Bouncing rule,
        in BounceCallbacks callbacks, in CastOptions options, ref Line line, ref BounceEnd end);

    // spread.h
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_request_as_fired(in AimRequest request, in MountedSolution solution,
        out AimRequest fired);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_launch_of(in AimRequest request, in Solution solution, out Launch launch);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_draw_shot(int solver, in Launch aimed, in Spread spread, ulong seed,
        in Vec3 shooterVelocity, out Launch drawn);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_draw_shot_from(int solver, in Launch aimed, in Spread spread, Vec3* numbers,
        in Vec3 shooterVelocity, out Launch drawn);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_beaten_zone(int solver, in AimRequest request, in Solution solution,
        in Spread spread, in ZoneOptions options, ref Ellipse zone);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_hit_chance(int solver, in AimRequest request, in Solution solution,
        in Spread spread, in Target target, ref double chance);
    [DllImport(Library, CallingConvention = C)]
    public static extern CoverOptions arcshot_default_cover_options();
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_hit_chance_in_world(int solver, in AimRequest request, in Solution solution,
        in Spread spread, in Target target, int world, in CoverOptions options, ref double chance);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_near_miss(int solver, in AimRequest request, double distance, double side,
        in Mount mount, ref MountedSolution solution);

    // pool.h
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_projectile_type_create(int solver, in ProjectileOptions options, out int type);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_projectile_type_destroy(int type);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_create(int capacity, out int pool);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_destroy(int pool);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_spawn(int pool, int type, in Spawn spawn, ref ProjectileId id);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_advance(int pool, in Frame frame);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_catch_up(int pool, in ProjectileId id, in Frame frame);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_level_changed(int pool);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_set_target(int pool, in ProjectileId id, Vec3* position, in Vec3 velocity);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_remove(int pool, in ProjectileId id);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_clear(int pool);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_find(int pool, in ProjectileId id, ref Projectile round);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_list(int pool, Projectile* rounds, int capacity, out int count);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_near_passes(int pool, in Vec3 point, double radius, NearPass* passes,
        int capacity, out int count);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_material_named([MarshalAs(UnmanagedType.LPUTF8Str)] string name,
        out SurfaceMaterial material);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_ricochet_or_penetrate(int pool, in SurfaceMaterial material, double power,
        out HitResponse response);
    [DllImport(Library, CallingConvention = C)]
    public static extern int arcshot_pool_thickness(int pool, double most, out double thickness);

    public readonly record struct Angles(double Elevation, double Heading, double Traverse);
    public readonly record struct WorldParts(int PlaneCount, int SphereCount, int BoxCount, int HeightmapCount,
        IntPtr Planes, IntPtr Spheres, IntPtr Boxes, IntPtr Heightmaps, IntPtr Cast, IntPtr Context);
    public readonly record struct BounceCallbacks(IntPtr Adjust, IntPtr OnBounce, IntPtr Context);
    public readonly record struct ZoneOptions(double Share, Vec3 Normal, int FacesShot);
    public readonly record struct ProjectileOptions(double Radius, double TurnRate, Guidance Guidance);
    public readonly record struct Spawn(Launch Launch, long Data, double Lifetime, double Age, int HasLifetime);
    public readonly record struct Frame(double Seconds, int Level, int Moving, IntPtr OnHit, IntPtr OnExpiry,
        IntPtr Context);

    public readonly struct Line(Spacing spacing, Vec3* points, int capacity)
    {
        public readonly double Gap = spacing.Gap;
        public readonly int Measure = spacing.Measure, Capacity = capacity, Count, HasImpact;
        public readonly IntPtr Points = (IntPtr)points;
    }
}
