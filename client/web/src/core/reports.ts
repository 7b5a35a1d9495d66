// What the core tells the page. wasm/exports.cpp writes it, and client/view says what they mean.

import type { Failure } from "../protocol/messages.ts";
import type { RoomControls } from "../room/controls.ts";

export interface Hud {
  caption: { title: string; detail: string; tone: "plain" | "count" | "lost" | "news" } | null;
  scores: { name: string; score: number; color: string; present: boolean }[];
  clock: string;
  score: string;
  level: string;
  lives: string;
  bonuses: { text: string; harmful: boolean }[];
  ink: string;
  paper: string;
  border: string;
}

export interface LinkReport {
  state: "connecting" | "good" | "poor" | "stalled" | "dead" | "reconnecting" | "ended";
  warning: string;
  ping_s?: number;
  ending?: Failure;
}

export interface Steered {
  control: "rail" | "disc" | "mallet";
  x: number;
  y: number;
}

export interface ReplayBar {
  play_label: string;
  seconds: number;
  duration_s: number;
  time: string;
  speed: number;
  warning: string;
}

export interface FrameReport {
  link?: LinkReport;
  steered?: Steered;
  cues?: number[];
  bar?: ReplayBar;
  hud?: Hud;
  controls?: RoomControls;
}

export interface ReplayReport {
  /** With one, there is nothing else. */
  fault?: string;
  names: string[];
  speeds: string[];
  marks: { seconds: number; label: string }[];
}
