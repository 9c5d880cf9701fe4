// A projector's sound, which is off until the teacher turns it on.
import { serverNow } from "/static/recreo/clock.js";
import { allowSound, play } from "/static/recreo/tunes.js";
import { useEffect, useState } from "/static/recreo/ui.js";

const TICKED_SECONDS = [5, 4, 3, 2, 1];

export function lastSeconds(until) {
  const left = (until - serverNow()) / 1000;
  return TICKED_SECONDS.filter((n) => n < left).map((n) => [880, left - n, 0.08]);
}

/** Gives [isOn, toggle]. */
export function useSound(scene, tuneFor) {
  const [isOn, setOn] = useState(false);
  useEffect(() => play(isOn ? tuneFor(scene) : []), [isOn, scene.phase, scene.paused, scene.until]);
  const toggle = () => {
    allowSound();
    setOn(!isOn);
  };
  return [isOn, toggle];
}
