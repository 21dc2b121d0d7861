import { elementOf, idOf } from '../handles.ts';
import { lineage } from '../model/tree.ts';
import type { Point } from '../protocol.ts';

export function rangeOfSlider(id: number): { now: number; min: number; max: number } {
  const { role, ariaValueNow, ariaValueMin, ariaValueMax } = elementOf(id);
  const [min, max] = role === 'slider' ? [0, 100] : [-Infinity, Infinity];
  return { now: Number(ariaValueNow), min: Number(ariaValueMin ?? min), max: Number(ariaValueMax ?? max) };
}

/** The place on a slider's track that stands for a value. */
export function placeOnTrack(id: number, value: number): { id: number; offset: Point } {
  const slider = elementOf(id);
  const { min, max } = rangeOfSlider(id);
  const isUpright = slider.ariaOrientation === 'vertical';
  const isLong = (element: Element): boolean => {
    const { width, height } = element.getBoundingClientRect();
    return isUpright ? height > 2 * width : width > 2 * height;
  };
  const track = lineage(slider).slice(0, 4).find(isLong) ?? slider;
  const { width, height } = track.getBoundingClientRect();
  const along = (length: number, share: number): number => Math.min(Math.max(length * share, 1), length - 1);
  const share = (value - min) / (max - min);
  const offset = isUpright ? { x: width / 2, y: along(height, 1 - share) } : { x: along(width, share), y: height / 2 };
  return { id: idOf(track), offset };
}
