// Short tunes made on the spot. They are off until the teacher turns them on.
import { serverNow } from "/static/recreo/clock.js";
import { useEffect, useRef, useState } from "/static/recreo/ui.js";

const TICKED_SECONDS = [5, 4, 3, 2, 1];

// Each note is [hertz, start, length], in seconds.
export const run = (pitches, length) =>
  pitches.map((pitch, index) => [pitch, index * length, length * 1.5]);

export const CALL = run([660, 880], 0.1);
export const CHEER = run([523, 659, 784, 1047], 0.1);
export const FANFARE = run([523, 523, 523, 698, 880, 784, 880, 1047], 0.16);

export function lastSeconds(until) {
  const left = (until - serverNow()) / 1000;
  return TICKED_SECONDS.filter((n) => n < left).map((n) => [880, left - n, 0.08]);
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
export function useSound(scene, tuneFor) {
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
