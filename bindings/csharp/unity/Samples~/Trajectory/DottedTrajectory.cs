using UnityEngine;

namespace Arcshot.Samples
{
    /// <summary>Shows where a Rigidbody that is thrown along this object's forward will go.</summary>
    public sealed class DottedTrajectory : MonoBehaviour
    {
        [Tooltip("A prefab with no collider.")] public GameObject dot;
        [Tooltip("A prefab with no collider. Its up is turned to the surface's normal.")] public GameObject marker;
        public float speed = 15;
        [Tooltip("The Rigidbody's Linear Damping.")] public float damping;

        private readonly Vec3[] _points = new Vec3[32];
        private readonly GameObject[] _dots = new GameObject[32];
        private GameObject _marker;
        private Solver _solver;
        private World _world;

        private void Start()
        {
            _solver = new Solver(new Settings("unity")
            {
                Engine = { Step = Time.fixedDeltaTime, Damping = damping },
                Environment = { Gravity = -Physics.gravity.y },
            });
            _world = UnityBridge.PhysicsWorld();
            _marker = Instantiate(marker, transform);
            for (int i = 0; i < _dots.Length; ++i)
            {
                _dots[i] = Instantiate(dot, transform);
            }
        }

        private void Update()
        {
            var launch = new Launch(transform.position.ToVec3(), transform.forward.ToVec3() * speed);
            var line = _solver.Fly(launch).Preview(_world, _points).Value;
            for (int i = 0; i < _dots.Length; ++i)
            {
                _dots[i].SetActive(i < line.Count);
                _dots[i].transform.position = _points[i].ToVector3();
            }
            _marker.SetActive(line.End.HasValue);
            if (line.End is Impact impact)
            {
                _marker.transform.position = impact.Position.ToVector3();
                _marker.transform.up = impact.Normal.ToVector3();
            }
        }

        private void OnDestroy()
        {
            _solver?.Dispose();
            _world?.Dispose();
        }
    }
}
