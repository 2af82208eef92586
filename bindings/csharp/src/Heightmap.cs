using System;

namespace Arcshot;

/// <summary>Where a heightmap's samples are. Each row runs from west to east.</summary>
public struct HeightmapLayout
{
    /// <summary>At least 2.</summary>
    public int Columns, Rows;
    /// <summary>Between neighbouring samples. Default: 1.</summary>
    public double CellSize;
    /// <summary>Between rows, if that is not <see cref="CellSize"/>.</summary>
    public double RowSpacing;
    /// <summary>The east and north coordinates of the south-west sample.</summary>
    public double West, South;
    /// <summary>A height is a sample times the scale, plus the offset.</summary>
    public double Scale, Offset;
    private double _noData;
    private int _hasNoData, _northRowFirst, _splits;
    /// <summary>Samples from one row's start to the next, if that is not <see cref="Columns"/>.</summary>
    public int RowStride;
    /// <summary>The environment's.</summary>
    public Axes Axes;

    /// <summary>The defaults.</summary>
    public HeightmapLayout() => this = Defaults.Layout;

    /// <summary>The sample that marks a hole. NaN always does.</summary>
    public double? NoData
    {
        readonly get => _hasNoData != 0 ? _noData : null;
        set => (_hasNoData, _noData) = (value.HasValue ? 1 : 0, value ?? 0);
    }

    /// <summary>As in images.</summary>
    public bool NorthRowFirst { readonly get => _northRowFirst != 0; set => _northRowFirst = value ? 1 : 0; }
    /// <summary>Whether a cell's diagonal starts there, and not in the north-west.</summary>
    public bool SplitsFromSouthWest { readonly get => _splits != 0; set => _splits = value ? 1 : 0; }
}

/// <summary>A point of a heightmap.</summary>
public readonly struct Ground
{
    /// <summary>In your coordinates.</summary>
    public readonly Vec3 Position, Normal;
    /// <summary>A coordinate along the up axis.</summary>
    public readonly double Height;
}

/// <summary>Terrain that is solid below its triangles, and empty off the map.</summary>
public sealed unsafe class Heightmap : NativeObject
{
    /// <summary>It copies the samples.</summary>
    public Heightmap(ReadOnlySpan<float> samples, in HeightmapLayout layout)
    {
        fixed (float* first = samples.Open())
        {
            _ = End(Native.arcshot_heightmap_create(first, samples.Length, layout, out Handle));
        }
    }

    /// <summary>The ground straight below or above a point. It is out of range off the map and in a hole.</summary>
    public Result<Ground> GroundAt(Vec3 point)
    {
        Result<Ground> result = default;
        result.Ending = End(Native.arcshot_heightmap_ground(Handle, point, ref result.Answer));
        return result;
    }

    private protected override int Destroy(int handle) => Native.arcshot_heightmap_destroy(handle);
}
