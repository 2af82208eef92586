// Bad input, nulls, disposed objects and callbacks that throw.
using System;
using System.Threading.Tasks;

namespace Arcshot.Tests
{
    internal static partial class Program
    {
        private static void TestBadInput()
        {
            Throws<ArgumentException>("air_friction", () => _ = new Solver(new Settings { Weapon = { AirFriction = -1 } }));
            Throws<ArgumentException>("No engine", () => _ = new Settings("Unity"));
            Throws<ArgumentException>("request.to", () => Lobber.Aim(new AimRequest { To = (double.NaN, 0, 0) }));
            Throws<ArgumentException>("answers", () => Lobber.AimBatch(new AimRequest[2], new Answer[1]));
            Throws<ArgumentException>("samples", () => _ = new Heightmap(null, new HeightmapLayout { Columns = 2, Rows = 2 }));
            Throws<ArgumentException>("capacity", () => _ = new ProjectilePool(-1));
            Throws<ArgumentNullException>("world", () => Lobber.Fly(Lob).FirstImpact(null));
            Throws<ArgumentNullException>("path", () => Lobber.AimAtPath(At20, null));
            Throws<ArgumentNullException>("engine", () => _ = new Settings(null));
            Throws<ArgumentNullException>("heightmaps", () => _ = new World(heightmaps: new Heightmap[1]));
            Throws<InvalidOperationException>("range", () => _ = Lobber.Aim(new AimRequest { To = (99, 0, 0) }).Value);
            Throws<InvalidOperationException>("Fly", () => default(Flight).Apex());
        }

        private static void TestDisposedObjects()
        {
            var gun = new Solver(Lobber.Settings);
            World world = null;
            world = new World((in Vec3 from, in Vec3 to, double radius, out Hit hit) =>
            {
                gun.Dispose();
                world.Dispose();
                GC.Collect();
                GC.WaitForPendingFinalizers();
                return CastAtFloor(from, to, radius, out hit);
            });
            Near(gun.Fly(Lob).FirstImpact(world).Value.Position.Y, 20);
            Throws<ObjectDisposedException>("solver", () => gun.Aim(At20));
            Throws<ObjectDisposedException>("solver", () => gun.Set(Lobber.Settings));
            Throws<ObjectDisposedException>("world", () => Lobber.Fly(Lob).FirstImpact(world));
            Throws<ObjectDisposedException>("World", () => new ProjectilePool(1).Advance(1, world));
        }

        private static void TestCallbacksThatThrow()
        {
            var broken = new World((in Vec3 _, in Vec3 _, double _, out Hit _) => throw new TimeoutException("cast"));
            Throws<TimeoutException>("cast", () => Lobber.ThrowOver(At20, broken, out _));
            Throws<TimeoutException>("path", () => Lobber.AimAtPath(At20, _ => throw new TimeoutException("path")));
            Throws<TimeoutException>("cast", () => Lobber.Fly(Lob).Bounce(Floor, new Bouncing(),
                onBounce: (in Impact _, in Vec3 _) => Lobber.Fly(Lob).FirstImpact(broken)));

            using var pool = new ProjectilePool(2);
            pool.Spawn(new ProjectileType(Lobber), Lob, 1);
            pool.Spawn(new ProjectileType(Lobber), Lob, 2);
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Throws<TimeoutException>("rule", () => pool.Advance(2.5, Floor, onHit: (in ProjectileHit hit) =>
                hit.Data == 1 ? throw new TimeoutException("rule") : HitResponse.Deflect((0, 0, 10))));
            Check(pool.Count == 1);
        }

        private static void TestThreads() => Parallel.For(0, 400, index =>
        {
            using var own = new Solver(Lobber.Settings);
            Near((index % 2 == 0 ? own : Lobber).Fly(Lob).FirstImpact(Floor).Value.Time, 2);
        });
    }
}
