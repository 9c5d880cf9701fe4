// Short tunes made on the spot. Each note is [hertz, start, length], in seconds.
export const run = (pitches, length) =>
  pitches.map((pitch, index) => [pitch, index * length, length * 1.5]);

export const CALL = run([660, 880], 0.1);
export const CHEER = run([523, 659, 784, 1047], 0.1);
export const FANFARE = run([523, 523, 523, 698, 880, 784, 880, 1047], 0.16);

let audio;

/** Browsers allow sound only from within a click. */
export function allowSound() {
  audio ??= new AudioContext();
  audio.resume();
}

/** Gives a function that cuts the tune short. */
export function play(tune) {
  const tones = audio ? tune.map(sound) : [];
  return () => {
    for (const tone of tones) tone.stop();
  };
}

function sound([pitch, start, length]) {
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
