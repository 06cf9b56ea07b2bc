// Runs the manual's JavaScript sample, on a canvas that counts the rooms, which alone are filled see-through.
import { readFileSync } from "node:fs";

let rooms = 0;
const nothing = () => {};
const pen = {
  ...{ beginPath: nothing, closePath: nothing, stroke: nothing, clearRect: nothing, lineTo: nothing, arc: nothing },
  ...{ fillStyle: "", strokeStyle: "", lineWidth: 0 },
  fill() {
    rooms += Number(pen.fillStyle !== pen.strokeStyle);
  },
};
/** @type {{width: number, height: number, getContext: (kind: "2d") => typeof pen}} */
const canvas = { width: 800, height: 600, getContext: () => pen };
/** @type {(path: string) => Promise<Response>} */
const fetch = async (path) => new Response(readFileSync(path));

// sample: docs/engines/web.md js 5
console.log(`${rooms} rooms`);
