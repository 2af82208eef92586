// Keeps the scene in the address bar, and takes links from it and from the clipboard.
import { byId, onClick } from '../page/dom.ts';
import { linkOf } from './link.ts';
import { showMessage } from './message.ts';
import type { Scene } from './scene.ts';

/** ms: browsers limit how often the address may change. */
const writeDelay = 200;
/** ms: long enough to read one word. */
const copiedTime = 1500;

export class Address {
  private timer?: number;

  /** `follow` takes the part of a link after the #. */
  constructor(
    private readonly scene: Scene,
    private readonly follow: (link: string) => Promise<void>,
  ) {
    onClick('share', () => this.copy());
    addEventListener('hashchange', ({ newURL }) => void this.read(newURL));
    addEventListener('paste', (event) => {
      const hash = /^\S+(#\w+=\S*)$/.exec(event.clipboardData?.getData('text').trim() ?? '')?.[1];
      if (!hash) return;
      event.preventDefault();
      this.write(); // Back then returns to the scene as it is now.
      history.pushState(null, '', hash);
      void this.read();
    });
  }

  async read(address = location.href) {
    clearTimeout(this.timer);
    await this.follow(new URL(address).hash.slice(1));
    clearTimeout(this.timer); // A bad link stays in the address bar, to be corrected.
  }

  writeSoon() {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.write(), writeDelay);
  }

  private write() {
    history.replaceState(null, '', `#${linkOf(this.scene)}`);
  }

  /** The address of a file or of localhost is no use to anyone else, so only the scene is copied then. */
  private async copy() {
    this.write();
    const isLocal =
      !location.protocol.startsWith('http') || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    const link = isLocal ? `map.html#${linkOf(this.scene)}` : location.href;
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      showMessage(`The browser keeps this page from copying. The link is ${link}`);
      return;
    }
    byId('share').textContent = 'Copied';
    setTimeout(() => (byId('share').textContent = 'Copy link'), copiedTime);
    if (isLocal)
      showMessage(
        'This page is on your machine only. Send map.html once; your squad then opens it and pastes the link anywhere on the page.',
        'note',
      );
  }
}
