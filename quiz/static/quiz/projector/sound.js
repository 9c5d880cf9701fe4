// Short tunes made on the spot. They are off until the teacher turns them on.
import { serverNow } from "/static/recreo/clock.js";
import { useEffect, useRef, useState } from "/static/recreo/ui.js";
import { SLOWING_MS } from "./wheel.js";

const CLICKS = 24;
const TICKED_SECONDS = [5, 4, 3, 2, 1];

// Each note is [hertz, start, length], in seconds.
const run = (pitches, length) =>
  pitches.map((pitch, index) => [pitch, index * length, length * 1.5]);
const slowing = (index) => (SLOWING_MS / 1000) * (index / CLICKS) ** 2.2;

function tuneFor(scene) {
  switch (scene.paused ? "" : scene.phase) {
    case "spinning":
      return Array.from({ length: CLICKS }, (_, index) => [1100, slowing(index), 0.03]);
    case "writing": {
      const left = (scene.until - serverNow()) / 1000;
      return TICKED_SECONDS.filter((n) => n < left).map((n) => [880, left - n, 0.08]);
    }
    case "hands":
      return scene.only_group === undefined ? run([660, 880], 0.1) : run([220, 165], 0.2);
    case "answering":
      return run([1047], 0.25);
    case "ready":
      if (!scene.finished) return [];
      return scene.guesser === undefined
        ? run([392, 330, 262], 0.2)
        : run([523, 659, 784, 1047], 0.1);
    case "over":
      return run([523, 523, 523, 698, 880, 784, 880, 1047], 0.16);
    default:
      return [];
  }
}

function play(audio, [pitch, start, length]) {
  const at = audio.currentTime + start;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.3, at);
  volume.gain.exponentialRampToValueAtTime(0.01, at + length);
  tone.connect(volume).connect(audio.destination);
  tone.start(at);
  tone.stop(at + length);
  return tone;
}

/** Gives [isOn, toggle]. Browsers allow sound only after a click. */
export function useSound(scene) {
  const [isOn, setOn] = useState(false);
  const audio = useRef();
  useEffect(() => {
    const tones = isOn ? tuneFor(scene).map((note) => play(audio.current, note)) : [];
    return () => {
      for (const tone of tones) tone.stop();
    };
  }, [isOn, scene.phase, scene.paused, scene.until]);
  const toggle = () => {
    audio.current ??= new AudioContext();
    setOn(!isOn);
  };
  return [isOn, toggle];
}
