using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Arcshot;

/// <summary>
/// Owns native memory. Dispose of it to free that at once; otherwise the garbage collector does. Do not
/// dispose of it, or change it, while another thread uses it.
/// </summary>
public abstract class NativeObject : IDisposable
{
    internal int Handle;

    private protected NativeObject() => RuntimeHelpers.RunClassConstructor(typeof(Defaults).TypeHandle);

    /// <summary>Frees the native memory.</summary>
    ~NativeObject() => Release();

    /// <summary>Frees the native memory. Any later use throws <see cref="ObjectDisposedException"/>.</summary>
    public void Dispose()
    {
        Release();
        GC.SuppressFinalize(this);
    }

    /// <summary>The handle of an argument.</summary>
    internal static int Of(NativeObject argument, string name) =>
        (argument ?? throw new ArgumentNullException(name)).Handle;

    /// <summary>The outcome of a native call. Until then it keeps this, and what else the call used, from being finalised.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal Outcome End(int status, NativeObject? other = null)
    {
        var outcome = Outcome.Of(status);
        GC.KeepAlive(this);
        GC.KeepAlive(other);
        return outcome;
    }

    private protected abstract int Destroy(int handle);

    private void Release()
    {
        int handle = Interlocked.Exchange(ref Handle, 0);
        if (handle != 0)
        {
            _ = Destroy(handle);
        }
    }
}
