using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Arcshot;

/// <summary>What is fired.</summary>
public struct Weapon
{
    /// <summary>m/s, relative to the shooter.</summary>
    public double InitSpeed;
    /// <summary>1/m: the deceleration is this times the air speed squared.</summary>
    public double AirFriction;
    /// <summary>Multiplies the environment's gravity. Default: 1.</summary>
    public double GravityCoefficient;
    /// <summary>m: the muzzle is this far above <c>From</c>.</summary>
    public double LaunchHeight;
    /// <summary>1/s: the deceleration is this times the air speed.</summary>
    public double LinearDrag;
    /// <summary>s: later hits do not count. Default: 3600.</summary>
    public double MaxFlightTime;

    /// <summary>The defaults.</summary>
    public Weapon() => this = Defaults.Settings.Weapon;
}

/// <summary>Thrust along the barrel's line. The weapon's <see cref="Weapon.InitSpeed"/> may then be 0.</summary>
public struct Motor
{
    /// <summary>m/s².</summary>
    public double Thrust;
    /// <summary>s. By default it never burns out.</summary>
    public double BurnTime;
    /// <summary>s after the launch.</summary>
    public double Ignition;

    /// <summary>The defaults.</summary>
    public Motor() => this = Defaults.Settings.Forces.Motor;
}

/// <summary>A spinning ball. Each coefficient times the air speed squared is an acceleration across the flight.</summary>
public struct Spin
{
    /// <summary>1/m: backspin lifts, and negative is topspin.</summary>
    public double Lift;
    /// <summary>1/m: to the thrower's right.</summary>
    public double Curve;
    /// <summary>1/s: how fast both die away.</summary>
    public double FadeRate;
}

/// <summary>A point of a drag curve: an air speed in m/s, and the air friction there in 1/m, on top of the weapon's.</summary>
public record struct DragPoint(double Speed, double AirFriction);

/// <summary>What acts besides gravity and the weapon's drag. A force that is zero costs nothing.</summary>
public struct Forces
{
    /// <summary>m/s², the same everywhere.</summary>
    public Vec3 SteadyAcceleration;
    /// <inheritdoc cref="Arcshot.Motor"/>
    public Motor Motor;
    /// <inheritdoc cref="Arcshot.Spin"/>
    public Spin Spin;
    /// <summary>1/m: drag only along the barrel's line.</summary>
    public double LaunchAxisDrag;
    /// <summary>m over which thin air's density falls to 1/e; 0 for the Earth's.</summary>
    public double ScaleHeight;
    /// <summary>m along the up axis: where thin air's drag is the one that was given.</summary>
    public double SeaLevel;
    private int _hasThinAir;
    internal int DragPointCount;
    internal IntPtr DragCurve;

    /// <summary>None.</summary>
    public Forces() => this = Defaults.Settings.Forces;

    /// <summary>Whether the air thins with height.</summary>
    public bool HasThinAir { readonly get => _hasThinAir != 0; set => _hasThinAir = value ? 1 : 0; }
}

/// <summary>Gravity, wind, axes and the unit of length.</summary>
public struct SolverEnvironment
{
    /// <summary>m/s², against the up axis. Default: 9.80665.</summary>
    public double Gravity;
    /// <summary>m/s: the way the air moves.</summary>
    public Vec3 Wind;
    /// <inheritdoc cref="Arcshot.Axes"/>
    public Axes Axes;
    /// <summary>One metre in your unit of length, which every other field then uses: 100 for centimetres.</summary>
    public double Metre;

    /// <summary>The defaults, with Z up.</summary>
    public SolverEnvironment() => this = Defaults.Settings.Environment;

    /// <summary>"default", "arma", "unity", "godot", "unreal", "side_view" (2D, Y up) or "screen" (2D, Y down).</summary>
    public SolverEnvironment(string name) =>
        Outcome.Of(Native.arcshot_environment_named(name ?? throw new ArgumentNullException(nameof(name)), out this));
}

/// <summary>An engine's settings as they are typed into that engine. Those that it lacks are 0, and must stay so.</summary>
public struct EngineSettings
{
    /// <summary>s: the fixed time step.</summary>
    public double Step;
    /// <summary>The body's linear damping.</summary>
    public double Damping;
    /// <summary>Godot's <c>default_linear_damp</c>.</summary>
    public double DefaultDamping;
    /// <summary>The cap on a body's speed; 0 for none.</summary>
    public double MaxSpeed;
    /// <summary>Box2D 2's cap on the move in one step.</summary>
    public double MaxTranslation;
    /// <summary>In each step.</summary>
    public int Substeps;
    private int _isFloat;
    private readonly IntPtr _name;

    /// <summary>Whether to round the step and the damping as an engine in <c>float</c> does.</summary>
    public bool IsFloat { readonly get => _isFloat != 0; set => _isFloat = value ? 1 : 0; }
    /// <summary>The preset's, if there is one.</summary>
    public readonly string? Name => Marshal.PtrToStringAnsi(_name);
}

/// <summary>
/// The step of an engine that has no preset. With a the acceleration and h = Step / Substeps, a substep is
/// <c>v' = brake(cap((v KeepBefore + a h) KeepAfter))</c>, and a move by h times a blend of v and v'.
/// </summary>
public struct StepRule
{
    /// <summary>s.</summary>
    public double Step;
    /// <summary>What damping leaves of the velocity, before and after forces are added.</summary>
    public double KeepBefore, KeepAfter;
    /// <summary>The share of v' in the move: 1 is velocity first, and 0 position first.</summary>
    public double NewVelocityShare;
    /// <summary>m/s; 0 for no cap.</summary>
    public double MaxSpeed;
    /// <summary>In each step.</summary>
    public int Substeps;
    private int _capsLaunch;
    /// <summary>What damping leaves of the velocity, once, after the last substep.</summary>
    public double KeepAtEnd;
    private int _impulses;
    /// <summary>m/s: a substep that is slower than this is braked.</summary>
    public double BrakeSpeed;
    /// <summary>m/s²: what the brake takes off the speed, down to rest.</summary>
    public double Braking;

    /// <summary>Euler's method at 60 steps a second.</summary>
    public StepRule() => this = Defaults.Settings.Rule;

    /// <summary>Whether the cap also acts when a velocity is set, before any step.</summary>
    public bool CapsLaunch { readonly get => _capsLaunch != 0; set => _capsLaunch = value ? 1 : 0; }
    /// <summary>Whether all but gravity is an impulse before the first substep.</summary>
    public bool ForcesAreImpulses { readonly get => _impulses != 0; set => _impulses = value ? 1 : 0; }
}

/// <summary>How the game moves its projectiles.</summary>
public enum Integrator
{
    /// <summary>Along the exact flight, as a <see cref="ProjectilePool"/> does.</summary>
    Automatic,
    /// <summary>By the steps of <see cref="Settings.Engine"/>.</summary>
    Engine,
    /// <summary>By the steps of <see cref="Settings.Rule"/>.</summary>
    StepRule,
    /// <summary>By Runge-Kutta steps of <see cref="Settings.Rk4Step"/>.</summary>
    Rk4,
}

/// <summary>All that a <see cref="Solver"/> is made from.</summary>
public struct Settings
{
    /// <inheritdoc cref="Arcshot.Weapon"/>
    public Weapon Weapon;
    /// <inheritdoc cref="SolverEnvironment"/>
    public SolverEnvironment Environment;
    /// <summary>m: the most that an answer may miss by. Default: 0.001.</summary>
    public double Tolerance;
    /// <summary>s. Default: 0.1.</summary>
    public double Rk4Step;
    /// <inheritdoc cref="StepRule"/>
    public StepRule Rule;
    /// <inheritdoc cref="Arcshot.Forces"/>
    public Forces Forces;
    /// <inheritdoc cref="EngineSettings"/>
    public EngineSettings Engine;
    /// <inheritdoc cref="Arcshot.Integrator"/>
    public Integrator Integrator;

    /// <summary>The defaults: the exact flight, with Z up.</summary>
    public Settings() => this = Defaults.Settings;

    /// <summary>The steps, gravity and axes of one of <see cref="EngineNames"/>, such as "unity" or "godot".</summary>
    public Settings(string engine)
        : this() =>
        Outcome.Of(Native.arcshot_use_engine(engine ?? throw new ArgumentNullException(nameof(engine)), ref this));

    /// <summary>Every engine that has a preset.</summary>
    public static IEnumerable<string> EngineNames
    {
        get
        {
            for (int index = 0; Marshal.PtrToStringAnsi(Native.arcshot_engine_name(index)) is { } name; ++index)
            {
                yield return name;
            }
        }
    }
}
