import { PNG } from 'pngjs';

import { lookUp } from './catalogue.js';

type Colour = [red: number, green: number, blue: number];

interface Drawing {
  width: number;
  height: number;
  /** Of each pixel, counted row by row. */
  colourAt: (pixel: number) => Colour;
}

const RED: Colour = [255, 0, 0];
const GREEN: Colour = [0, 255, 0];
const BLUE: Colour = [0, 0, 255];

const square = (colourAt: Drawing['colourAt']): Drawing => ({ width: 8, height: 8, colourAt });
const bands = (pixel: number): Colour => (pixel % 16 < 8 ? RED : BLUE);

const DRAWINGS: Record<string, Drawing> = {
  red: square(() => RED),
  green: square(() => GREEN),
  blue: square(() => BLUE),
  // It starts as "red" does, for a cache that looks only at the first bytes.
  'red over blue': square((pixel) => (pixel < 32 ? RED : BLUE)),
  // The same pixels in two shapes, for a cache that leaves the shape out of its key.
  wide: { width: 16, height: 4, colourAt: bands },
  tall: { width: 4, height: 16, colourAt: bands },
};

export function pictureNames(): string[] {
  return Object.keys(DRAWINGS);
}

/** A PNG file. It is not compressed, so that its bytes do not depend on a zlib's choices. */
export function generatedPicture(name: string): Buffer {
  const { width, height, colourAt } = lookUp(DRAWINGS, 'picture', name);
  const data = Buffer.from(Array.from({ length: width * height }, (_, pixel) => colourAt(pixel)).flat());
  const options = { colorType: 2, inputColorType: 2, inputHasAlpha: false, deflateLevel: 0, filterType: 0 } as const;
  return PNG.sync.write({ width, height, data } as PNG, options);
}
