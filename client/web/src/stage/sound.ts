import { preferences } from "../app/preferences.ts";
import type { EventKind } from "../core/frame.ts";

interface Tune {
  notesHz: number[];
  noteSeconds: number;
  wave: OscillatorType;
  gain: number;
}

const tune = (notesHz: number[], noteSeconds: number, wave: OscillatorType, gain: number): Tune => ({
  notesHz,
  noteSeconds,
  wave,
  gain,
});

const tunes: Record<EventKind, Tune> = {
  paddle_hit: tune([440], 0.09, "triangle", 0.5),
  bounce: tune([247], 0.06, "triangle", 0.25),
  brick_hit: tune([523], 0.05, "square", 0.1),
  brick_broken: tune([784, 1047], 0.05, "triangle", 0.35),
  goal: tune([523, 659, 784], 0.1, "triangle", 0.45),
  life_lost: tune([330, 262, 196], 0.12, "sawtooth", 0.15),
  bonus_caught: tune([659, 880, 1319], 0.06, "sine", 0.4),
  countdown: tune([587], 0.14, "sine", 0.4),
  started: tune([880], 0.3, "sine", 0.4),
  finished: tune([392, 523, 659, 784, 1047], 0.13, "triangle", 0.4),
};
// A chain of explosions is one sound, not fifty at once.
const minGapSeconds = 0.04;

export class Sound {
  private audio: AudioContext | null = null;
  private readonly lastPlayed = new Map<EventKind, number>();

  constructor() {
    // Browsers allow sound only once the person has touched the page.
    const wake = (): void => void (this.audio ??= new AudioContext()).resume();
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake);
  }

  play(kind: EventKind): void {
    const audio = this.audio;
    if (audio?.state !== "running" || preferences.volume <= 0) return;
    if (audio.currentTime - (this.lastPlayed.get(kind) ?? -1) < minGapSeconds) return;
    this.lastPlayed.set(kind, audio.currentTime);
    const { notesHz, noteSeconds, wave, gain } = tunes[kind];
    notesHz.forEach((frequency, index) => {
      const start = audio.currentTime + index * noteSeconds;
      const end = start + noteSeconds * 1.8;
      const note = new OscillatorNode(audio, { type: wave, frequency });
      const envelope = new GainNode(audio);
      envelope.gain
        .setValueAtTime(gain * Math.min(preferences.volume, 1) ** 2, start)
        .exponentialRampToValueAtTime(1e-4, end);
      note.connect(envelope).connect(audio.destination);
      note.start(start);
      note.stop(end);
    });
  }
}
