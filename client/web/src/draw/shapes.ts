export type Pen = CanvasRenderingContext2D;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
