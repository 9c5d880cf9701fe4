import { lastSeconds } from "/static/hall/sound.js";
import { CALL, CHEER, FANFARE, run } from "/static/recreo/tunes.js";
import { SLOWING_MS } from "./wheel.js";

const CLICKS = 24;

const slowing = (index) => (SLOWING_MS / 1000) * (index / CLICKS) ** 2.2;

export function tuneFor(scene) {
  switch (scene.paused ? "" : scene.phase) {
    case "spinning":
      return Array.from({ length: CLICKS }, (_, index) => [1100, slowing(index), 0.03]);
    case "writing":
      return lastSeconds(scene.until);
    case "hands":
      return scene.only_group === undefined ? CALL : run([220, 165], 0.2);
    case "answering":
      return run([1047], 0.25);
    case "ready":
      if (!scene.finished) return [];
      return scene.guesser === undefined ? run([392, 330, 262], 0.2) : CHEER;
    case "over":
      return FANFARE;
    default:
      return [];
  }
}
