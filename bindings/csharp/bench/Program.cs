// The scenes of ../../c/bench/bench.cpp, whose nanoseconds in C++ are the standard input.
using System.Diagnostics;
using System.Globalization;
using Arcshot;

const int Count = 250;
var inCpp = Console.In.ReadToEnd().Split('\n', StringSplitOptions.RemoveEmptyEntries).Select(line => line.Split('\t'))
    .ToDictionary(cells => cells[0], cells => double.Parse(cells[1], CultureInfo.InvariantCulture));
Console.WriteLine("| call | C++ | C# | |\n|---|--:|--:|--:|");

var rocket = new Settings { Weapon = { InitSpeed = 350, AirFriction = 0.000132 } };
var ball = new Settings { Weapon = { InitSpeed = 30, AirFriction = 0.005 } };
AimRow("aim in a vacuum", new Settings { Weapon = { InitSpeed = 40 } }, 100);
AimRow("aim with drag", rocket, 4000);
AimRow("aim in Unity's steps", new Settings("unity") { Weapon = { InitSpeed = 40 }, Engine = { Damping = 0.1 } }, 100);
AimRow("aim with a motor", rocket with { Forces = new() { Motor = { Thrust = 120, BurnTime = 1.5 } } }, 4000);
AimRow("aim with spin", ball with { Forces = new() { Spin = { Lift = 0.002, Curve = 0.001 } } }, 50);

using var launcher = new Solver(rocket);
var (requests, answers) = (Targets(4000, new Axes()), new Answer[Count]);
Row("aim in a batch", () => launcher.AimBatch(requests, answers));

using var thrower = new Solver(ball);
using var level = new World(planes: [default]);
using var byCast = new World((in Vec3 from, in Vec3 to, double _, out Hit hit) =>
{
    bool hits = from.Z >= 0 && to.Z < 0;
    hit = hits ? new Hit(from.Z / (from.Z - to.Z), (0, 0, 1)) : default;
    return hits;
});
var throws = Enumerable.Range(0, Count).Select(i => new Launch((0, 0, 2), (3, 20, 5 + (15.0 * i / Count)))).ToArray();
var points = new Vec3[32];
EachRow("landing", i => thrower.Fly(throws[i]).Landing().Ok);
EachRow("impact on a plane", i => thrower.Fly(throws[i]).FirstImpact(level).Ok);
EachRow("preview through a cast", i => thrower.Fly(throws[i]).Preview(byCast, points).Ok);

using var pool = new ProjectilePool(Count);
using var type = new ProjectileType(thrower);
Row("a pool's round, for 60 frames", () =>
{
    pool.Clear();
    foreach (var launch in throws)
    {
        Need(pool.Spawn(type, launch).Ok);
    }
    for (int frame = 0; frame < 60; ++frame)
    {
        Need(pool.Advance(1.0 / 60, level).Ok);
    }
});

static void Need(bool isOk) => _ = isOk ? 0 : throw new InvalidOperationException("A call failed.");

static AimRequest[] Targets(double range, Axes axes) => Enumerable.Range(0, Count).Select(i => new AimRequest(default,
    ((axes.East * Math.Cos(i)) + (axes.North * Math.Sin(i))) * (range * (0.2 + (0.8 * i / Count))))).ToArray();

void AimRow(string name, Settings settings, double range)
{
    using var gun = new Solver(settings);
    var targets = Targets(range, settings.Environment.Axes);
    EachRow(name, i => gun.Aim(targets[i]).Ok);
}

void EachRow(string name, Func<int, bool> call) => Row(name, () =>
{
    for (int i = 0; i < Count; ++i)
    {
        Need(call(i));
    }
});

// The best pass counts, and a second is enough for the JIT's last tier.
void Row(string name, Action pass)
{
    double best = double.MaxValue;
    for (var whole = Stopwatch.StartNew(); whole.Elapsed.TotalSeconds < 1;)
    {
        long start = Stopwatch.GetTimestamp();
        pass();
        best = Math.Min(best, Stopwatch.GetElapsedTime(start).TotalNanoseconds / Count);
    }
    Console.WriteLine($"| {name} | {inCpp[name]:F0} ns | {best:F0} ns | {best / inCpp[name]:F2}x |");
}
