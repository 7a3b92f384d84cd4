import { h } from "../dom.js";

const KINDS = { virtual: "Virtual board", pico: "Board connected" };

export function boardStatus({ kind, width, height, problem }) {
  if (problem) return h("p", { class: "warning" }, `${problem} Meanwhile, play on the screens.`);
  return h("p", { class: `badge ${kind ?? ""}` }, kind ? `${KINDS[kind]} · ${width}×${height}` : "No board");
}
