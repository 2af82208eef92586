using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Arcshot;

/// <summary>IL2CPP and Mono's ahead-of-time compiler know this attribute by its name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
{
    public Type Type { get; } = type;
}

/// <summary>
/// Up to two delegates, for the length of one native call, whose context is a pointer to this. Native code
/// calls only the static methods here, as IL2CPP demands, and no exception passes through it.
/// </summary>
internal unsafe struct Callbacks(Delegate? first, Delegate? second = null) : IDisposable
{
    public static readonly IntPtr Cast = PointerTo<CastCall>(OnCast);
    public static readonly IntPtr Path = PointerTo<PathCall>(OnPath);
    public static readonly IntPtr Adjust = PointerTo<PairCall>(OnAdjust);
    public static readonly IntPtr Bounce = PointerTo<PairCall>(OnBounce);
    public static readonly IntPtr Hit = PointerTo<PairCall>(OnHit);
    public static readonly IntPtr Expiry = PointerTo<SingleCall>(OnExpiry);

    [ThreadStatic]
    private static ExceptionDispatchInfo? s_thrown;

    private GCHandle _first = first is null ? default : GCHandle.Alloc(first);
    private GCHandle _second = second is null ? default : GCHandle.Alloc(second);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate int CastCall(IntPtr context, IntPtr from, IntPtr to, double radius, IntPtr hit);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate int PathCall(IntPtr context, double time, IntPtr position);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate int PairCall(IntPtr context, IntPtr told, IntPtr other);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate int SingleCall(IntPtr context, IntPtr told);

    public void Dispose()
    {
        if (_first.IsAllocated)
        {
            _first.Free();
        }
        if (_second.IsAllocated)
        {
            _second.Free();
        }
    }

    /// <summary>Throws the first exception that a callback of this call threw, with its stack trace.</summary>
    public static Exception Rethrow()
    {
        var thrown = s_thrown;
        s_thrown = null;
        thrown?.Throw();
        return new InvalidOperationException("A callback has failed.");
    }

    private static IntPtr PointerTo<T>(T call)
        where T : Delegate
    {
        _ = GCHandle.Alloc(call);  // Native code may call it for as long as the process runs.
        return Marshal.GetFunctionPointerForDelegate(call);
    }

    private static T First<T>(IntPtr context) => (T)((Callbacks*)context)->_first.Target;
    private static T Second<T>(IntPtr context) => (T)((Callbacks*)context)->_second.Target;

    private static int Abort(Exception thrown)
    {
        s_thrown ??= ExceptionDispatchInfo.Capture(thrown);
        return -1;
    }

    [MonoPInvokeCallback(typeof(CastCall))]
    private static int OnCast(IntPtr context, IntPtr from, IntPtr to, double radius, IntPtr hit)
    {
        try
        {
            var cast = ((World.Caster)GCHandle.FromIntPtr(context).Target).Cast;
            return cast(in *(Vec3*)from, in *(Vec3*)to, radius, out *(Hit*)hit) ? 1 : 0;
        }
        catch (Exception thrown)
        {
            return Abort(thrown);
        }
    }

    [MonoPInvokeCallback(typeof(PathCall))]
    private static int OnPath(IntPtr context, double time, IntPtr position)
    {
        try
        {
            *(Vec3*)position = First<TargetPath>(context)(time);
            return 0;
        }
        catch (Exception thrown)
        {
            return Abort(thrown);
        }
    }

    [MonoPInvokeCallback(typeof(PairCall))]
    private static int OnAdjust(IntPtr context, IntPtr contact, IntPtr rule)
    {
        try
        {
            First<SurfaceRule>(context)(in *(Impact*)contact, ref *(Bouncing*)rule);
            return 0;
        }
        catch (Exception thrown)
        {
            return Abort(thrown);
        }
    }

    [MonoPInvokeCallback(typeof(PairCall))]
    private static int OnBounce(IntPtr context, IntPtr contact, IntPtr velocity)
    {
        try
        {
            Second<BounceListener>(context)(in *(Impact*)contact, in *(Vec3*)velocity);
            return 0;
        }
        catch (Exception thrown)
        {
            return Abort(thrown);
        }
    }

    [MonoPInvokeCallback(typeof(PairCall))]
    private static int OnHit(IntPtr context, IntPtr hit, IntPtr response)
    {
        try
        {
            *(HitResponse*)response = First<HitRule>(context)(in *(ProjectileHit*)hit);
            return 0;
        }
        catch (Exception thrown)
        {
            return Abort(thrown);
        }
    }

    [MonoPInvokeCallback(typeof(SingleCall))]
    private static int OnExpiry(IntPtr context, IntPtr expiry)
    {
        try
        {
            Second<ExpiryListener>(context)(in *(Expiry*)expiry);
            return 0;
        }
        catch (Exception thrown)
        {
            return Abort(thrown);
        }
    }
}
