// Shows the level.json beside the page, or a file that the visitor picks.
import { drawLevel, parseLevel } from "./level.js";

const [canvas] = document.getElementsByTagName("canvas");
const [input, floor] = document.getElementsByTagName("input");
const [output] = document.getElementsByTagName("output");
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {Blob | Response} source */
async function show(source) {
  try {
    const level = parseLevel(await source.text());
    floor.oninput = () => drawLevel(pen, level, canvas, Number(floor.value));
    floor.value = "0";
    drawLevel(pen, level, canvas);
    output.textContent = `${level.level}, seed ${level.seed}`;
  } catch (error) {
    output.textContent = String(error);
  }
}

input.addEventListener("change", () => input.files?.[0] && show(input.files[0]));
const beside = await fetch("level.json");
if (beside.ok) await show(beside);
