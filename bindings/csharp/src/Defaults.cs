using System;

namespace Arcshot;

/// <summary>The library's own defaults, read once, after checking that it is the one that this assembly was built for.</summary>
internal static class Defaults
{
    private const int AbiVersion = 1;

    public static readonly Settings Settings = Native.arcshot_abi_version() == AbiVersion
        ? Native.arcshot_default_settings()
        : throw new DllNotFoundException("The arcshot_c library is of another version than Arcshot.dll.");

    public static readonly Mount Mount = Native.arcshot_default_mount();
    public static readonly CastOptions CastOptions = Native.arcshot_default_cast_options();
    public static readonly ThrowOptions ThrowOptions = Native.arcshot_default_throw_options();
    public static readonly CoverOptions CoverOptions = Native.arcshot_default_cover_options();
    public static readonly HeightmapLayout Layout = Native.arcshot_default_layout();
    public static readonly Bouncing Bouncing = Native.arcshot_default_bouncing();
    public static readonly SurfaceMaterial Material = new("default");
}
