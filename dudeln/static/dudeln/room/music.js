/**
 * A sine wave coloured by a second one. Fades are per second.
 * @typedef {[level: number, ratio: number, colour: number, colourFade: number, attack: number,
 *   fade: number, bend?: number]} Voice
 * @typedef {[voice: Voice, stepSeconds: number, notes: string, swing?: number]} Part
 * In notes, "." rests a step, "-" holds a step longer and "+" makes a chord.
 */

const RATE = 32000;
const RELEASE = 0.12;
const BEAT = 0.56;

/** @satisfies {Record<string, Voice>} */
const { mallet, bell, horn, groan, bass, keys, wood, brush } = {
  mallet: [1, 3, 1.3, 22, 0.003, 7],
  bell: [0.6, 4, 0.9, 5, 0.002, 4],
  horn: [0.5, 1, 3, 0.9, 0.03, 1.1],
  groan: [1, 1, 3.4, 2.2, 0.06, 1, -0.12],
  bass: [1, 1, 1.9, 5, 0.008, 4],
  keys: [0.22, 1, 1.2, 6, 0.006, 9],
  wood: [1, 1.47, 1.6, 70, 0.001, 45],
  brush: [0.12, 7.13, 900, 0, 0.012, 28],
};

/** @satisfies {Record<string, [peak: number, ...parts: Part[]]>} */
// biome-ignore format: one score a line
const STINGS = {
  join: [0.3, [mallet, 0.08, "C5 F5 A5+C6--"], [bass, 0.08, "F3-"]],
  round: [0.4, [horn, 0.12, "F3+C4 . F4+C4 G4+E4 A4+F4+C5---"], [bass, 0.24, "F2 C3 F2-"]],
  tick: [0.25, [wood, 0.05, "A5"]],
  hurry: [0.36, [bell, 0.09, "E5+Bb5 . E5+Bb5 . F5+B5--"], [wood, 0.09, "A4 D5 A4 D5 A4"]],
  card: [0.3, [brush, 0.025, "C5 D5+G5 E5+A5+B5 F5+G5+C6"], [mallet, 0.08, ". F3+C4+G4-"]],
  fooled: [0.38, [groan, 0.2, "Bb3 A3 Ab3--"], [bass, 0.2, ". . D2+D3-"]],
  liar: [0.4, [horn, 0.11, "A3 C4 Db4 . D4+F4+B4---"], [bass, 0.11, "A2 C3 Db3 . D2---"]],
  points: [0.3, [bell, 0.055, "F5 A5 C6 A5 C6 F6+A6----"]],
  truth: [0.4, [bell, 0.06, "C5 E5 G5 A5+C6+F6----------"], [horn, 0.18, "C4+G4 F3+A4+F4---"]],
  act: [0.42, [horn, 0.11, "C4 C4 C4 F4+A4+C5-- G4+Bb4+E5 A4+C5+F5----"], [bass, 0.33, "C3 F2 F2"]],
  finale: [0.42, [horn, 0.2, "D3+A3 . D3+A3 Eb3+Bb3 D3+A3+D4-"], [bass, 0.1, "D2 D2 D2 D2 D2 D2 Eb2 . D2+D3--"]],
  jackpot: [0.42, [bell, 0.05, "C5 E5 G5 C6 E5 G5 C6 E6 G5 C6 E6 G6+C6--------"], [horn, 0.18, ". . . G4+E5+C5--"]],
  bust: [0.42, [groan, 0.13, "D4 . . Db4 . . B3-"], [bass, 0.13, "D3 . . Db3 . . B1+B2-"]],
  lead: [0.4, [horn, 0.09, "F4 Bb4 D5 F5+D5- D5 F5+Bb5+D5---"], [bass, 0.27, "Bb2 F2 Bb2"]],
  win: [0.42,
    [horn, 0.13, "C4 F4 A4 C5+A4+F4-- Db5+Ab4+F4-- Eb5+Bb4+G4-- F5+C5+A4+F4--------"],
    [bass, 0.39, ". F2 Db3 Eb3 F2+F3--"],
    [brush, 0.13, "C5 C5 C5 F5-- F5-- F5 C5 C5 F5"],
    [bell, 0.065, `${". ".repeat(25)}F5 A5 C6 F6 C6 A5 C6 F6+A6---------`]],
};

/** Sixteen bars on tiptoe in D minor. @type {Part[]} */
// biome-ignore format: four bars a line
const TUNE = [
  [mallet, BEAT / 2, `
    D5 . F5 . A5 Ab5 A5 .  . . F5 D5 . A4 . .  Bb4 . D5 . G5 Gb5 G5 .  E5-- Db5 . . . A4
    D5 . F5 . A5 Ab5 A5 .  . . Ab5 F5 . D5 . .  E5 . G5 E5 Db5 . A4 .  D5- . . . . . .
    . D5 G5 A5 Bb5-- G5  E5-- C5 . . . .  . C5 F5 G5 A5-- F5  D5-- Bb4 . . . .
    G5 . . E5 . . Bb4 .  F5 . . D5 . . A4 .  Ab4 B4 D5 F5 E5- . .  . . . . . A4 B4 Db5`, 0.3],
  [bass, BEAT, `
    D3 . A2 . D3 . F2 Gb2 G2 . Bb2 . A2 . B2 Db3
    D3 . A2 . Bb2 . F2 Ab2 A2 . E2 A2 D3 C3 Bb2 A2
    G2 A2 Bb2 B2 C3 Bb2 A2 G2 F2 G2 A2 C3 Bb2 D3 F3 D3
    E3 . Bb2 . A2 . F2 . E2 . Ab2 B2 A2 . . .`],
  [keys, BEAT, `F4+A4 F4+B4 G4+Bb4 G4+Db4 F4+A4 F4+Ab4 G4+Db4 F4+A4
    F4+Bb4 E4+Bb4 E4+A4 D4+A4 G4+Bb4 F4+A4 D4+Ab4 G4+Db4`.replace(/\S+/g, ". $& . $&")],
  [brush, BEAT / 2, ". . C5 . . . C5 D5 ".repeat(16), 0.3],
];

/** A heartbeat under a bell, for the show's finale. @type {Part[]} */
const SUSPENSE = [
  [bass, BEAT / 2, `${"D2 D2 . . ".repeat(4)}${"Eb2 Eb2 . . ".repeat(2)}${"A1 A1 . . ".repeat(2)}`],
  [bell, BEAT, "A5--- . . F5- Bb5--- A5- Db5-"],
  [wood, BEAT / 2, ". . D4 . ".repeat(8)],
];

/** @satisfies {Record<string, [beats: number, parts: Part[]]>} */
const TUNES = { thinking: [64, TUNE], suspense: [16, SUSPENSE] };

/** @type {Map<string, AudioBuffer>} */
const recordings = new Map();

/**
 * @param {BaseAudioContext} context
 * @param {keyof typeof STINGS} name
 */
export function playSting(context, name) {
  const source = new AudioBufferSourceNode(context, { buffer: recordSting(name) });
  source.connect(context.destination);
  source.start();
}

/**
 * @param {BaseAudioContext} context
 * @param {keyof typeof TUNES} name
 * @returns {() => void} Fades the tune out.
 */
export function playTune(context, name) {
  const source = new AudioBufferSourceNode(context, { buffer: recordTune(name), loop: true });
  const fader = new GainNode(context);
  source.connect(fader).connect(context.destination);
  source.start();
  return () => {
    fader.gain.setTargetAtTime(0, context.currentTime, 0.15);
    source.stop(context.currentTime + 1);
  };
}

/** Works every sound out now, so that none holds up the frame in which it is first played. */
export function rehearse() {
  for (const name of /** @type {(keyof typeof STINGS)[]} */ (Object.keys(STINGS))) {
    recordSting(name);
  }
  recordTune("thinking");
  recordTune("suspense");
}

/** @param {keyof typeof STINGS} name */
function recordSting(name) {
  const [peak, ...parts] = STINGS[name];
  return record(name, parts, peak, name === "win" ? 3.1 : 1.2);
}

/** @param {keyof typeof TUNES} name */
function recordTune(name) {
  const [beats, parts] = TUNES[name];
  return record(name, parts, 0.11, beats * BEAT);
}

/** @type {(name: string, parts: Part[], peak: number, seconds: number) => AudioBuffer} */
function record(name, parts, peak, seconds) {
  const known = recordings.get(name);
  if (known) return known;
  const buffer = new AudioBuffer({ length: Math.round(seconds * RATE), sampleRate: RATE });
  const mix = buffer.getChannelData(0);
  for (const part of parts) addPart(mix, part);
  let loudest = 0;
  // Two faint echoes stand in for a room.
  for (let i = 0; i < mix.length; i++) {
    if (i >= 1187) mix[i] += 0.13 * mix[i - 1187];
    if (i >= 1901) mix[i] += 0.1 * mix[i - 1901];
    loudest = Math.max(loudest, Math.abs(mix[i]));
  }
  for (let i = 0; i < mix.length; i++) mix[i] *= peak / loudest;
  recordings.set(name, buffer);
  return buffer;
}

/** @type {(mix: Float32Array, part: Part) => void} */
function addPart(mix, [voice, stepSeconds, notes, swing = 0]) {
  /** @type {Record<string, Float32Array>} */
  const sounds = {};
  let step = 0;
  for (const chord of notes.trim().split(/\s+/)) {
    const steps = chord.split("-").length;
    const start = Math.round((step + (step % 2) * swing) * stepSeconds * RATE);
    for (const note of chord.match(/[A-G]b?\d/g) ?? []) {
      sounds[note + steps] ??= synthesize(voice, note, steps * stepSeconds + RELEASE);
      const sound = sounds[note + steps].subarray(0, mix.length - start);
      for (let i = 0; i < sound.length; i++) mix[start + i] += sound[i];
    }
    step += steps;
  }
}

/** @type {(voice: Voice, note: string, seconds: number) => Float32Array} */
function synthesize([level, ratio, colour, colourFade, attack, fade, bend = 0], note, seconds) {
  const semitone = "C D EF G A B".indexOf(note[0]) - Number(note[1] === "b");
  const hertz = 16.352 * 2 ** (Number(note.slice(-1)) + semitone / 12);
  const sound = new Float32Array(seconds * RATE);
  for (let i = 0; i < sound.length; i++) {
    const time = i / RATE;
    const gate = Math.min(1, time / attack, (seconds - time) / RELEASE);
    const vibrato = 0.00018 * time * Math.sin(35 * time);
    const phase = 2 * Math.PI * hertz * (time + bend * time * time + vibrato);
    const overtones = gate * colour * Math.exp(-colourFade * time) * Math.sin(ratio * phase);
    sound[i] = level * gate * Math.exp(-fade * time) * Math.sin(phase + overtones);
  }
  return sound;
}
