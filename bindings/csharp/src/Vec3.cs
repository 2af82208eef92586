using System;
using System.Numerics;

namespace Arcshot;

/// <summary>A position, velocity or direction, in your own coordinates.</summary>
public record struct Vec3(double X, double Y, double Z)
{
    /// <summary>Its length.</summary>
    public readonly double Length => Math.Sqrt((X * X) + (Y * Y) + (Z * Z));

    /// <summary>The sum.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    /// <summary>The difference.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    /// <summary>The multiple.</summary>
    public static Vec3 operator *(Vec3 a, double factor) => new(a.X * factor, a.Y * factor, a.Z * factor);

    /// <summary>From <c>(x, y, z)</c>.</summary>
    public static implicit operator Vec3((double X, double Y, double Z) parts) => new(parts.X, parts.Y, parts.Z);
    /// <summary>From .NET's vector.</summary>
    public static implicit operator Vec3(Vector3 vector) => new(vector.X, vector.Y, vector.Z);
    /// <summary>As .NET's vector, rounded to <c>float</c>.</summary>
    public static explicit operator Vector3(Vec3 vector) => new((float)vector.X, (float)vector.Y, (float)vector.Z);

    /// <inheritdoc/>
    public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");

    /// <summary>The angles of a vector that is given as east, north and up.</summary>
    internal readonly Native.Angles Angles
    {
        get
        {
            _ = Outcome.Of(Native.arcshot_angles_of(this, out var angles));
            return angles;
        }
    }
}

/// <summary>Which way is east, north and up in your coordinates: unit vectors at right angles, of either handedness.</summary>
public struct Axes
{
    /// <summary>A unit vector.</summary>
    public Vec3 East, North, Up;
    private int _is2D;

    /// <summary>X is east, Y north and Z up.</summary>
    public Axes() => this = Defaults.Settings.Environment.Axes;

    /// <summary>Whether the game is seen from the side, and has only east and up.</summary>
    public bool Is2D { readonly get => _is2D != 0; set => _is2D = value ? 1 : 0; }

    /// <summary>Axes for any up vector, of any length. North is the level part of <paramref name="northward"/>.</summary>
    public static Axes FromUp(Vec3 up, Vec3 northward = default, bool isLeftHanded = false)
    {
        _ = Outcome.Of(Native.arcshot_axes_from_up(up, northward, isLeftHanded ? 1 : 0, out var axes));
        return axes;
    }

    /// <summary>A vehicle's right, forward and up: turned to a heading, nose up by a pitch, right side down by a roll.</summary>
    public readonly Axes Turned(double heading, double pitch = 0, double roll = 0)
    {
        _ = Outcome.Of(Native.arcshot_axes_turned(this, heading, pitch, roll, out var turned));
        return turned;
    }

    /// <summary>The unit vector at an elevation above level and a heading clockwise from north, in radians.</summary>
    public readonly Vec3 Direction(double elevation, double heading)
    {
        _ = Outcome.Of(Native.arcshot_direction(this, elevation, heading, out var direction));
        return direction;
    }
}
