// The palette, which is the terminal client's, and the picture of one cell.

export const INK = {
  text: '#eef0f6',
  quiet: '#9298ab',
  border: '#4a5069',
  well: '#0b0c12',
  grid: '#171923',
  panel: '#ffffff0e',
  accent: '#5fd7d7',
  good: '#5fd787',
  warning: '#ffd75f',
  danger: '#ff5f5f',
  special: '#af87ff',
};
export const FONT = 'system-ui, "Segoe UI", Roboto, sans-serif';
export const TEAM_INKS = [INK.text, '#ff875f', '#7d9dff', '#5fd787', '#af87ff'];

/**
 * By a cell's letter: its colour, its colour for the colour-blind, and its mark in a box of 10.
 * @type {Record<string, [string, string, string]>}
 */
const KINDS = {
  I: ['#5fd7d7', '#87d7ff', 'M3 3h4v4H3z'],
  O: ['#ffd75f', '#ffff5f', 'M2.8 5a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0'],
  T: ['#af87ff', '#d787af', 'M5 2.4 7.6 5 5 7.6 2.4 5z'],
  J: ['#5f87ff', '#0087d7', 'M5 2.5v5M2.5 5h5'],
  L: ['#ff875f', '#ffaf00', 'M2.5 3.7h5M2.5 6.3h5'],
  S: ['#5fd787', '#00af87', 'M2.7 7.3 7.3 2.7'],
  Z: ['#ff5f87', '#d75f00', 'M2.7 2.7 7.3 7.3'],
  G: ['#7c8090', '#9e9e9e', 'M3 3l4 4M7 3 3 7'],
  '#': ['#484b58', '#626262', 'M4 2v6M6 2v6M2 4h6M2 6h6'],
};
const SPRITES_MAX = 200;

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('This browser cannot draw on a canvas.');
  return pen;
}

/** Draws cells, and keeps a sprite for each kind and size. */
export class Tiles {
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();

  /** @param {boolean} colorblind */
  constructor(colorblind) {
    this.colorblind = colorblind;
  }

  /** @param {string} letter */
  color(letter) {
    return (KINDS[letter] ?? KINDS.G)[this.colorblind ? 1 : 0];
  }

  /** @param {string} letter @param {number} size in whole pixels */
  sprite(letter, size) {
    const key = letter + size;
    if (this.#sprites.size > SPRITES_MAX) this.#sprites.clear();
    const sprite = this.#sprites.get(key) ?? this.#paint(letter, size);
    this.#sprites.set(key, sprite);
    return sprite;
  }

  /** @param {string} letter @param {number} size */
  #paint(letter, size) {
    const sprite = document.createElement('canvas');
    sprite.width = sprite.height = size;
    const pen = penOf(sprite);
    const side = size - Math.max(1, Math.round(size / 20));
    pen.scale(side / 10, side / 10);
    const sheen = pen.createLinearGradient(0, 0, 0, 10);
    sheen.addColorStop(0, '#ffffff70');
    sheen.addColorStop(0.14, '#ffffff1c');
    sheen.addColorStop(0.82, '#00000014');
    sheen.addColorStop(1, '#00000060');
    pen.roundRect(0, 0, 10, 10, 1.3);
    for (const fill of [this.color(letter), sheen]) {
      pen.fillStyle = fill;
      pen.fill();
    }
    if (this.colorblind) {
      pen.strokeStyle = '#000000c0';
      pen.lineWidth = 1.1;
      pen.stroke(new Path2D((KINDS[letter] ?? KINDS.G)[2]));
    } else {
      pen.fillStyle = '#00000012';
      pen.fillRect(2.4, 2.4, 5.2, 5.2);
    }
    return sprite;
  }
}
