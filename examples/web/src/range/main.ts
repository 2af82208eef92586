// The firing range: predicts the launcher's shot on every frame, and flies those that were fired.
import * as THREE from 'three';
import { byId, find } from '../page/dom.ts';
import { FreeCamera } from './camera.ts';
import { readRules, show } from './controls.ts';
import { fire } from './firing.ts';
import { angles, length } from './format.ts';
import { Keys } from './keys.ts';
import { Launcher } from './launcher.ts';
import { buildScene } from './level.ts';
import { DottedPath } from './path.ts';
import { predict } from './prediction.ts';
import { exact, type Pose, type Rules } from './rules.ts';
import { BeatenZone } from './scatter.ts';
import { Shots } from './shots.ts';
import { Turret } from './turret.ts';
import { weapons } from './weapons.ts';
import { WindArrows } from './wind.ts';

const dotGap = 0.8; // m
const longestFrame = 0.25; // s

const canvas = find('canvas', HTMLCanvasElement);
const parked = find('[name=parked]', HTMLInputElement);
const turretFires = find('[name=turret]', HTMLInputElement);

const renderer = startRenderer();
const camera = new FreeCamera(canvas, pullTrigger);
camera.position.set(4, 19, 44);
camera.rotation.x = -0.3;

const keys = new Keys({ KeyE: pullTrigger, KeyF: () => (parked.checked = !parked.checked) });
const launcher = new Launcher();
launcher.carry(camera);
const chosenPath = new DottedPath(0xffb547, 0.13, 0.9);
const exactPath = new DottedPath(0x5fd4ff, 0.08, 0.6);
const shots = new Shots();
const turret = new Turret(shots);
const wind = new WindArrows();
const zone = new BeatenZone();
const scene = buildScene().add(launcher.model, chosenPath, exactPath, shots, turret, wind, zone);

function startRenderer() {
  try {
    const started = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    started.shadowMap.enabled = true;
    started.setPixelRatio(Math.min(devicePixelRatio, 2));
    return started;
  } catch (error) {
    byId('no-webgl').hidden = false;
    throw error;
  }
}

function pullTrigger(): void {
  const [rules, { pose }] = [readRules(), launcher];
  fire(shots, rules, pose, predict(rules, pose, dotGap).impact);
}

function showPrediction(seconds: number, rules: Rules, pose: Pose): void {
  const chosen = predict(rules, pose, dotGap);
  const ideal = predict({ ...rules, integrator: exact }, pose, dotGap / 2);
  chosenPath.show(chosen, camera.position);
  exactPath.show(ideal, camera.position);
  exactPath.visible = rules.integrator !== exact;
  const { impact, time, failure } = chosen;
  show('launch', angles(pose.direction));
  show(
    'impact',
    impact ? `${length(impact.distanceTo(pose.from))} in ${time.toFixed(2)} s` : (failure ?? 'none'),
  );
  if (!ideal.impact) show('error', ideal.failure ?? 'no impact');
  else show('error', impact ? `${length(impact.distanceTo(ideal.impact))} apart` : 'lands');

  const { figure } = weapons[rules.weapon];
  zone.visible = rules.weapon === 'scatter';
  show('own-name', figure?.name ?? '');
  show('own', zone.visible ? zone.show(seconds, rules, pose, chosen) : (figure?.text?.(rules, pose) ?? ''));
}

let lastFrame: number | undefined;

function frame(now: number) {
  const seconds = Math.min((now - (lastFrame ?? now)) / 1000, longestFrame);
  lastFrame = now;
  const rules = readRules();
  camera.fly(seconds, keys);
  if (!parked.checked) launcher.carry(camera);
  wind.show(rules.wind);
  shots.run(seconds);
  turret.run(seconds, rules, turretFires.checked);
  showPrediction(seconds, rules, launcher.pose);
  renderer.render(scene, camera);
}

new ResizeObserver(() => {
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.fov = camera.aspect < 1 ? 75 : 55;
  camera.updateProjectionMatrix();
}).observe(canvas);
// On a phone held sideways, the open panel would hide half of the level.
find('#panel', HTMLDetailsElement).open = !matchMedia('(pointer: coarse) and (height < 500px)').matches;
renderer.setAnimationLoop(frame);
document.body.inert = false;
