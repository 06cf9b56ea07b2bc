// Reads and draws a level that was exported as JSON with the preset godot-2d, whose axes are a canvas's.

/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {{kind: string, position: Point, outline?: Point[], group?: string, role?: string, lock?: string,
 *   floor?: number, floors_above?: number}} Placement
 */
/** @typedef {{preset: string, level: string, seed: string, placements: Placement[]}} Level */
/**
 * @typedef {Pick<CanvasRenderingContext2D, "beginPath" | "lineTo" | "closePath" | "arc" | "fill" | "stroke"
 *   | "clearRect" | "fillStyle" | "strokeStyle" | "lineWidth">} Pen
 */

/** @type {Record<string, string>} */
const COLOURS = {
  passive: "#56b4e9",
  aggressive: "#f0863c",
  special: "#cc79a7",
  door: "#5fd6a8",
  wall: "#eceef2",
  marker: "#a6adba",
  key: "#f0d94a",
  prop: "#cc79a7",
};

/**
 * @param {string} text
 * @returns {Level}
 */
export function parseLevel(text) {
  const level = JSON.parse(text);
  if (level?.preset !== "godot-2d" || !level.placements) {
    throw new Error("This is not a level that was exported with --preset godot-2d.");
  }
  return level;
}

/**
 * Fits the level into `width` by `height` pixels, and draws one floor of it.
 * @param {Pen} pen
 * @param {Level} level
 * @param {{width: number, height: number}} size
 * @param {number} shown The floor. The start is on 0.
 */
export function drawLevel(pen, level, { width, height }, shown = 0) {
  const corners = level.placements.flatMap((placement) => placement.outline ?? []);
  const [left, right] = extent(corners.map((corner) => corner.x));
  const [top, bottom] = extent(corners.map((corner) => corner.y));
  const scale = 0.95 * Math.min(width / (right - left), height / (bottom - top));
  /** @type {(point: Point) => [number, number]} */
  const pixel = ({ x, y }) => [width / 2 + (x - (left + right) / 2) * scale, height / 2 + (y - (top + bottom) / 2) * scale];

  pen.clearRect(0, 0, width, height);
  for (const { kind, position, outline, group, role, lock, floor = 0, floors_above = 0 } of level.placements) {
    if (shown < floor || shown > floor + floors_above) continue;
    const colour = COLOURS[lock ? "key" : role === "special" ? role : (group ?? kind)];
    pen.strokeStyle = colour;
    pen.fillStyle = kind === "room" ? `${colour}47` : colour;
    pen.lineWidth = kind === "door" || kind === "key" ? 6 : 2;
    pen.beginPath();
    if (outline) {
      for (const corner of outline) pen.lineTo(...pixel(corner));
    } else {
      pen.arc(...pixel(position), 2, 0, 2 * Math.PI);
    }
    pen.closePath();
    pen.fill();
    pen.stroke();
  }
}

/** @type {(numbers: number[]) => [number, number]} */
const extent = (numbers) => [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
