// Quiet sounds, made here, and short vibrations: one for each thing that can happen at the table.

// Notes as [pitch in Hz, pitch that it slides to, seconds], played one after another.
const EFFECTS = {
  healed: { wave: "sine", notes: [[523, 523, 0.09], [784, 784, 0.18]], buzz: 8 },
  wasted: { wave: "sine", notes: [[330, 294, 0.14]], buzz: 8 },
  armed: { wave: "triangle", notes: [[880, 1320, 0.05], [1760, 1760, 0.16]], buzz: 10 },
  struck: { wave: "triangle", notes: [[620, 180, 0.11]], buzz: 15 },
  bare: { wave: "triangle", notes: [[190, 70, 0.2]], buzz: 35 },
  broke: { wave: "triangle", notes: [[1500, 900, 0.04], [1100, 500, 0.04], [170, 60, 0.22]], buzz: [20, 30, 45] },
  skipped: { wave: "sine", notes: [[440, 220, 0.16]], buzz: 8 },
  won: { wave: "sine", notes: [[523, 523, 0.12], [659, 659, 0.12], [784, 784, 0.12], [1047, 1047, 0.5]], buzz: [20, 60, 20, 60, 60] },
  dead: { wave: "triangle", notes: [[220, 220, 0.22], [185, 185, 0.22], [147, 110, 0.7]], buzz: 160 },
};
const VOLUME = 0.09;

const isOn = (name) => document.querySelector(`#senses [name=${name}]`).checked;
let audio = null;

// Browsers let sound start only in answer to a press, and a move's sound comes later.
function wake() {
  if (!isOn("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
}
addEventListener("click", wake, true);
addEventListener("keydown", wake, true);

function sound({ wave, notes }) {
  let at = audio.currentTime;
  for (const [from, to, seconds] of notes) {
    const tone = new OscillatorNode(audio, { type: wave });
    const level = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(from, at).exponentialRampToValueAtTime(to, at + seconds);
    level.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.008);
    level.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(level).connect(audio.destination);
    tone.start(at);
    tone.stop((at += seconds));
  }
}

// Without a board, gives a sample of what has just been switched on.
export function perform(board) {
  const effect = EFFECTS[board ? board.dataset.event : "healed"];
  if (!effect) return;
  wake();
  if (isOn("sound")) sound(effect);
  if (isOn("haptics")) navigator.vibrate?.(effect.buzz);
}
