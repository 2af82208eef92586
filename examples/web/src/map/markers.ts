// The guns, the observer and the targets on the map, and the lines between them.
import type { Mission, Point } from '#wasm/map';
import L from 'leaflet';
import { html } from '../page/dom.ts';
import { bestOf } from './orders.ts';
import { Pin, positionOf } from './pin.ts';
import {
  type Changed,
  moveTarget,
  nameOf,
  removeGun,
  removeTarget,
  type Scene,
  type Target,
} from './scene.ts';

interface TargetMarks {
  pin: Pin;
  lines: L.Polyline;
  /** Where the guns aim, if corrections have moved that off the target. */
  aim?: Point;
}

/** A mark that cannot be touched, under the pins. */
function mark(className: string) {
  const icon = L.divIcon({ className, iconSize: [16, 16] });
  return L.marker([0, 0], { icon, interactive: false, keyboard: false, zIndexOffset: -1000 });
}

export class Markers {
  private readonly guns: Pin[] = [];
  private readonly observer: Pin;
  private readonly lineOfSight = L.polyline([], { className: 'line-of-sight', interactive: false });
  private readonly targets = new Map<Target, TargetMarks>();
  private readonly obstacle = mark('obstacle');
  private readonly aimPoint = mark('aim-point');

  constructor(
    private readonly map: L.Map,
    private readonly scene: Scene,
    private readonly changed: Changed,
  ) {
    this.observer = new Pin(map, 'observer', {
      move(place, gesture) {
        scene.observer = place;
        changed(gesture);
      },
      remove() {
        scene.observer = undefined;
        changed();
      },
    });
    this.observer.label.textContent = 'Observer';
  }

  update() {
    const { guns, selectedGun, observer, targets, selected } = this.scene;
    while (this.guns.length < guns.length) this.addGun();
    this.guns.forEach((pin, index) => {
      pin.show(guns[index]);
      // The guns of a battery stand too close for labels.
      pin.label.textContent = guns.length > 1 ? '' : 'Gun';
      pin.badge.replaceChildren(guns.length > 1 ? html('span', {}, String(index + 1)) : '');
      pin.badge.classList.toggle('chosen', guns.length > 1 && index === selectedGun);
    });
    this.observer.show(observer);
    if (observer && selected)
      this.lineOfSight.setLatLngs([observer, selected.place].map(positionOf)).addTo(this.map);
    else this.lineOfSight.remove();

    for (const [target, { pin, lines }] of this.targets) {
      if (targets.includes(target)) continue;
      pin.show();
      lines.remove();
      this.targets.delete(target);
    }
    if (!selected) this.aimPoint.remove();
    targets.forEach((target, index) => {
      const marks = this.targets.get(target) ?? this.addTarget(target);
      marks.pin.show(target.place);
      marks.pin.badge.textContent = String(index + 1);
      marks.pin.label.textContent = nameOf(this.scene, target);
      marks.pin.badge.classList.toggle('selected', target === selected);
      this.drawAim(target, marks);
    });
  }

  /** With no mission, it takes back what the last one showed. */
  showMission(target: Target, mission?: Mission) {
    const marks = this.targets.get(target);
    if (!marks) return;
    marks.pin.badge.classList.toggle('missed', mission?.orders.some(bestOf) === false);
    marks.aim = mission?.to;
    this.drawAim(target, marks);
  }

  showObstacle(point?: Point) {
    this.showMark(this.obstacle, point);
  }

  private showMark(marker: L.Marker, point?: Point) {
    if (point) marker.setLatLng(positionOf(point)).addTo(this.map);
    else marker.remove();
  }

  /** Every gun has a line to the selected target, and the selected gun to every target. */
  private drawAim(target: Target, marks: TargetMarks) {
    const { guns, selectedGun, selected } = this.scene;
    const aim = target.corrections.length > 0 ? marks.aim : undefined;
    const from = guns.filter((_, index) => target === selected || index === selectedGun);
    marks.lines.setLatLngs(from.map((gun) => [gun, aim ?? target.place].map(positionOf)));
    marks.lines.setStyle(
      target === selected ? { weight: 2.5, dashArray: '' } : { weight: 1.5, dashArray: '3 6' },
    );
    if (target === selected) this.showMark(this.aimPoint, aim);
  }

  private addGun() {
    const { scene, changed } = this;
    const index = this.guns.length;
    this.guns.push(
      new Pin(this.map, 'gun', {
        move(place, gesture) {
          scene.guns[index] = place;
          changed(gesture);
        },
        remove() {
          removeGun(scene, index);
          changed();
        },
        select() {
          scene.selectedGun = index;
          changed();
        },
      }),
    );
  }

  private addTarget(target: Target): TargetMarks {
    const { scene, changed } = this;
    const pin = new Pin(this.map, 'target', {
      move(place, gesture) {
        moveTarget(target, place);
        changed(gesture);
      },
      remove() {
        removeTarget(scene, target);
        changed();
      },
      select() {
        scene.selected = target;
        changed();
      },
    });
    const lines = L.polyline([], { color: '#fff', className: 'line-of-fire', interactive: false });
    const marks = { pin, lines: lines.addTo(this.map) };
    this.targets.set(target, marks);
    return marks;
  }
}
