// Short sounds, made on the spot from a few tones.

import { preferences } from "./device.js";
import { isSkipping } from "./motion.js";

/** A wave shape, the seconds between notes, their length, and their pitches in hertz.
 * @satisfies {Record<string, [OscillatorType, number, number, number[]]>} */
const SOUNDS = {
  roll: ["square", 0.07, 0.025, [210, 150, 260, 170, 230, 140]],
  card: ["triangle", 0.05, 0.06, [420, 560]],
  stack: ["triangle", 0.08, 0.1, [330, 440, 550]],
  money: ["sine", 0.09, 0.35, [1320, 1760]],
  bust: ["sawtooth", 0.17, 0.24, [220, 196, 175, 131]],
  turn: ["sine", 0.12, 0.5, [1568]],
  win: ["triangle", 0.13, 0.3, [523, 659, 784, 1047, 784, 1047]],
};

/** @type {AudioContext | null} */
let audio = null;

function switchOn() {
  audio ??= new AudioContext();
}

// Browsers allow sound only after a touch or a key.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    // Making one takes a while, so the touch's own effect comes first.
    if (preferences.sound && !audio) setTimeout(switchOn, 200);
    // After a call or a locked screen, an iPhone's state is "interrupted", not "suspended".
    if (audio && audio.state !== "running") audio.resume();
  });
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!preferences.sound || audio?.state !== "running" || isSkipping()) return;
  const [type, gap, length, pitches] = SOUNDS[name];
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * gap;
    const tone = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(type === "sine" || type === "triangle" ? 0.14 : 0.05, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
