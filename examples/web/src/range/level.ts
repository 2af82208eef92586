// The level, as data that both the library and the renderer take, and its meshes.
import * as THREE from 'three';

type Triple = [number, number, number];

/** Angles are in degrees: clockwise from north, and nose up. */
interface Block {
  centre: THREE.Vector3;
  size: THREE.Vector3;
  heading: number;
  pitch: number;
  colour: number;
}

const stone = 0xc9ced8;
const slate = 0x7886a6;
const teal = 0x3f9c9a;
const clay = 0xd9785a;

/** `base` is the middle of its underside, before any pitch. */
function block(base: Triple, size: Triple, colour: number, heading = 0, pitch = 0): Block {
  const centre = new THREE.Vector3(...base).setY(base[1] + size[1] / 2);
  return { centre, size: new THREE.Vector3(...size), heading, pitch, colour };
}

const floor = block([0, -4, -8], [80, 4, 88], 0x4d5a78);

export const blocks = [
  floor,
  // A wall with a doorway and a window.
  block([-25, 0, -34], [10, 9, 1.5], stone),
  block([-17, 6, -34], [6, 2.4, 1], slate),
  block([-9, 0, -34], [10, 9, 1.5], stone),
  block([-1, 0, -34], [6, 3.5, 1], slate),
  block([-1, 7, -34], [6, 1.4, 1], slate),
  block([4, 0, -34], [4, 9, 1.5], stone),
  // A tower, and steps up to a terrace.
  block([29, 0, -40], [7, 16, 7], slate),
  block([29, 16, -40], [9, 1, 9], stone),
  block([27, 0, -24], [14, 4.5, 12], slate),
  block([27, 0, -17], [10, 3, 2], slate),
  block([27, 0, -15], [10, 1.5, 2], slate),
  // A ramp, low cover and pillars.
  block([-27, 1.4, -12], [9, 0.8, 14], teal, -25, 16),
  block([-29.3, 0, -17], [7, 3, 1], slate, -25),
  block([-16, 0, 12], [11, 2.2, 1], stone, 12),
  block([-33, 0, 8], [2, 7, 2], stone),
  block([-33, 0, 18], [2, 7, 2], stone),
  block([-33, 7, 13], [2.6, 1, 14], teal),
  // Crates.
  block([-11, 0, -14], [3, 3, 3], clay, 20),
  block([-7.2, 0, -15.5], [3, 3, 3], clay, -8),
  block([-9.2, 3, -14.8], [3, 3, 3], clay, 35),
  block([25, 4.5, -25], [2.5, 2.5, 2.5], clay, 30),
  block([24, 0, 12], [3, 3, 3], clay, 15),
  block([27.5, 0, 14.5], [2, 2, 2], clay, 50),
  // The turret's plinth.
  block([16, 0, -2], [4, 2, 4], slate),
];

export const turretPivot = new THREE.Vector3(16, 3.6, -2);

export const balls = [
  { centre: new THREE.Vector3(12, 2.2, -27), radius: 4 },
  { centre: new THREE.Vector3(11, 1.8, 17), radius: 1.8 },
];

export function solid(geometry: THREE.BufferGeometry, color: number) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Squares of 4 m. */
function floorTexture() {
  const context = new OffscreenCanvas(128, 128).getContext('2d');
  if (!context) return null;
  context.fillStyle = '#fff';
  context.fillRect(0, 0, 128, 128);
  context.fillStyle = '#cfcfcf';
  context.fillRect(1, 1, 126, 126);
  const texture = new THREE.CanvasTexture(context.canvas);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.repeat.set(floor.size.x / 4, floor.size.z / 4);
  texture.anisotropy = 8;
  return texture;
}

/** The level and its lights. The sky is the page's background. */
export function buildScene() {
  const scene = new THREE.Scene();
  for (const part of blocks) {
    const mesh = solid(new THREE.BoxGeometry(part.size.x, part.size.y, part.size.z), part.colour);
    mesh.position.copy(part.centre);
    mesh.rotation.set(
      THREE.MathUtils.degToRad(part.pitch),
      -THREE.MathUtils.degToRad(part.heading),
      0,
      'YXZ',
    );
    if (part === floor) mesh.material.map = floorTexture();
    scene.add(mesh);
  }
  for (const { centre, radius } of balls) {
    const mesh = solid(new THREE.SphereGeometry(radius, 48, 32), teal);
    mesh.position.copy(centre);
    scene.add(mesh);
  }

  const sun = new THREE.DirectionalLight(0xffe6c8, 3.6);
  sun.position.set(-55, 50, 30);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.08;
  sun.shadow.radius = 2;
  Object.assign(sun.shadow.camera, { left: -65, right: 65, top: 55, bottom: -50, far: 180 });
  scene.add(sun, new THREE.HemisphereLight(0xa9c0ff, 0x4a4660, 1.5));
  return scene;
}
