using System;

namespace Arcshot;

/// <summary>Many rounds in flight. One thread at a time may use it. No call makes garbage.</summary>
public sealed unsafe class ProjectilePool : NativeObject
{
    /// <summary>It holds up to so many rounds, at most 16 million.</summary>
    public ProjectilePool(int capacity) => End(Native.arcshot_pool_create(capacity, out Handle));

    /// <summary>The rounds in flight.</summary>
    public int Count => CopyTo(default);

    /// <summary>
    /// Adds a round; out of range if the pool is full. The lifetime is in seconds from the launch. A round with an
    /// age was fired that long ago, and has that to catch up.
    /// </summary>
    public Result<ProjectileId> Spawn(ProjectileType type, in Launch launch, long data = 0, double? lifetime = null,
        double age = 0)
    {
        Result<ProjectileId> result = default;
        var spawn = new Native.Spawn(launch, data, lifetime ?? 0, age, lifetime.HasValue ? 1 : 0);
        result.Ending = End(Native.arcshot_pool_spawn(Handle, Of(type, nameof(type)), spawn, ref result.Answer), type);
        return result;
    }

    /// <summary>
    /// Flies every round on. If a callback throws, only that round ends: the frame is finished, and the exception
    /// is then thrown from here.
    /// </summary>
    /// <param name="seconds">The frame's time.</param>
    /// <param name="level">What does not move. Each round is cast well ahead, and then left alone.</param>
    /// <param name="moving">What is cast in every frame.</param>
    /// <param name="onHit">Without one, every hit stops its round.</param>
    /// <param name="onExpiry">Hears of rounds that end with no hit.</param>
    public Outcome Advance(double seconds, World? level = null, World? moving = null, HitRule? onHit = null,
        ExpiryListener? onExpiry = null) => Fly(null, seconds, level, moving, onHit, onExpiry);

    /// <summary>Flies one round that has an age by up to so many seconds: through worlds that are rewound, say.</summary>
    public Outcome CatchUp(ProjectileId id, double seconds, World? level = null, World? moving = null,
        HitRule? onHit = null, ExpiryListener? onExpiry = null) => Fly(id, seconds, level, moving, onHit, onExpiry);

    /// <summary>Call it when something has appeared or moved in what the level's cast sees.</summary>
    public void LevelChanged() => End(Native.arcshot_pool_level_changed(Handle));

    /// <summary>Gives a round something to steer for, or with null nothing. It is false if the round has ended.</summary>
    public bool SetTarget(ProjectileId id, Vec3? position, Vec3 velocity = default)
    {
        var place = position.GetValueOrDefault();
        return End(Native.arcshot_pool_set_target(Handle, id, position.HasValue ? &place : null, velocity)).Ok;
    }

    /// <summary>Ends a round, with no event. It is false if that had ended already.</summary>
    public bool Remove(ProjectileId id) => End(Native.arcshot_pool_remove(Handle, id)).Ok;

    /// <summary>Ends every round, with no events.</summary>
    public void Clear() => End(Native.arcshot_pool_clear(Handle));

    /// <summary>It is false if the round has ended.</summary>
    public bool TryFind(ProjectileId id, out Projectile round)
    {
        round = default;
        return End(Native.arcshot_pool_find(Handle, id, ref round)).Ok;
    }

    /// <summary>Lists as many rounds as fit, and gives the number of all of them.</summary>
    public int CopyTo(Span<Projectile> rounds)
    {
        fixed (Projectile* first = rounds)
        {
            _ = End(Native.arcshot_pool_list(Handle, first, rounds.Length, out int count));
            return count;
        }
    }

    /// <summary>The same for the rounds that came within a radius of a point in the last frame.</summary>
    public int NearPasses(Vec3 point, double radius, Span<NearPass> passes)
    {
        fixed (NearPass* first = passes)
        {
            _ = End(Native.arcshot_pool_near_passes(Handle, point, radius, first, passes.Length, out int count));
            return count;
        }
    }

    /// <summary>For a hit rule only: the round glances off, goes through or stops. Twice the power goes twice as deep.</summary>
    public HitResponse RicochetOrPenetrate(in SurfaceMaterial material, double power = 1)
    {
        _ = End(Native.arcshot_pool_ricochet_or_penetrate(Handle, material, power, out var response));
        return response;
    }

    /// <summary>For a hit rule only: how far the round would go before it leaves the body; null if over the most.</summary>
    public double? Thickness(double most) =>
        End(Native.arcshot_pool_thickness(Handle, most, out double thickness)).Ok ? thickness : null;

    private protected override int Destroy(int handle) => Native.arcshot_pool_destroy(handle);

    /// <summary>A handle of 0 would pass for no world.</summary>
    private static int HandleOf(World? world) =>
        world is { Handle: 0 } ? throw new ObjectDisposedException(nameof(World)) : world?.Handle ?? 0;

    private Outcome Fly(ProjectileId? only, double seconds, World? level, World? moving, HitRule? onHit,
        ExpiryListener? onExpiry)
    {
        using var context = new Callbacks(onHit, onExpiry);
        var frame = new Native.Frame(seconds, HandleOf(level), HandleOf(moving),
            onHit is null ? default : Callbacks.Hit, onExpiry is null ? default : Callbacks.Expiry, (IntPtr)(&context));
        int status = only is { } id
            ? Native.arcshot_pool_catch_up(Handle, id, frame)
            : Native.arcshot_pool_advance(Handle, frame);
        GC.KeepAlive(moving);
        return End(status, level);
    }
}
