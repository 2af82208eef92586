// A free camera: WASD, Space and Shift move it, and the mouse or a finger turns it.
import * as THREE from 'three';
import type { Keys } from './keys.ts';
import { slide } from './solids.ts';

const flyingSpeed = 18; // m/s
const turnPerPixel = 0.0025; // radians
const longestClick = 6; // pixels
/** m: leaves room for the launcher, and still fits through the window in the wall. */
const clearance = 1.2;
/** m: nearer than the launcher when it is drawn in from a wall. */
const nearPlane = 0.15;
const lowestCorner = new THREE.Vector3(-150, 1.5, -150);
const highestCorner = new THREE.Vector3(150, 100, 150);

export class FreeCamera extends THREE.PerspectiveCamera {
  constructor(canvas: HTMLCanvasElement, onClick: () => void) {
    super(55, 1, nearPlane, 600);
    this.rotation.order = 'YXZ';
    this.listenToPointer(canvas, onClick);
  }

  fly(seconds: number, keys: Keys) {
    const way = new THREE.Vector3(
      keys.axis('KeyD', 'KeyA'),
      keys.axis('Space', 'Shift'),
      keys.axis('KeyS', 'KeyW'),
    );
    way.normalize().applyAxisAngle(THREE.Object3D.DEFAULT_UP, this.rotation.y);
    const goal = this.position
      .clone()
      .addScaledVector(way, flyingSpeed * seconds)
      .clamp(lowestCorner, highestCorner);
    this.position.copy(slide(this.position, goal, clearance));
  }

  /** A click captures the mouse. Until then, and with a finger, a drag turns the camera. */
  private listenToPointer(canvas: HTMLCanvasElement, onClick: () => void) {
    let dragged = 0;
    canvas.addEventListener('pointerdown', ({ pointerId }) => {
      dragged = 0;
      if (!document.pointerLockElement) canvas.setPointerCapture(pointerId); // A drag may cross the panel.
    });
    canvas.addEventListener('pointermove', ({ movementX, movementY, buttons }) => {
      if (!document.pointerLockElement) {
        if (buttons === 0) return;
        dragged += Math.hypot(movementX, movementY);
      }
      this.rotation.y -= movementX * turnPerPixel;
      this.rotation.x = THREE.MathUtils.clamp(this.rotation.x - movementY * turnPerPixel, -1.55, 1.55);
    });
    canvas.addEventListener('pointerup', ({ button, pointerType }) => {
      if (button !== 0 || dragged > longestClick) return;
      onClick();
      // Dragging still works where the browser refuses.
      if (pointerType === 'mouse' && !document.pointerLockElement)
        canvas.requestPointerLock().catch(() => undefined);
    });
  }
}
