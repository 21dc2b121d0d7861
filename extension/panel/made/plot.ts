// Chart.js, with only the parts that the three kinds of chart need.
import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  type Plugin,
  PointElement,
  Title,
  Tooltip,
} from 'chart.js';
import { locale } from '../../ui/i18n.ts';
import type { Point } from './order.ts';

export type Shape = 'bar' | 'line' | 'pie';

interface Plot {
  shape: Shape;
  title: string;
  points: Point[];
  dark: boolean;
}

Chart.register(
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PieController,
  PointElement,
  Title,
  Tooltip,
);

const slices = '#1b9aaa #e69f00 #7b68c8 #d55e00 #56b4e9 #5a9e4b #cc79a7 #c9b826 #3d6fb4 #9c6b4e #8a979d'.split(' ');
const maxLabelLength = 30;
const maxDottedPoints = 60;

/** Draws a chart, and returns what takes it away. */
export function plot(canvas: HTMLCanvasElement, { shape, title, points, dark }: Plot): () => void {
  const { color, backgroundColor, accentColor, fontFamily } = getComputedStyle(canvas);
  Chart.defaults.color = color;
  Chart.defaults.font.family = fontFamily;
  // A saved picture would otherwise be transparent.
  const paper: Plugin = {
    id: 'paper',
    beforeDraw({ ctx, width, height }) {
      ctx.fillStyle = backgroundColor;
      ctx.fillRect(0, 0, width, height);
    },
  };
  const isPie = shape === 'pie';
  const chart = new Chart(canvas, {
    type: shape,
    data: {
      labels: points.map(({ label }) => (label.length > maxLabelLength ? `${label.slice(0, maxLabelLength)}…` : label)),
      datasets: [
        {
          data: points.map(({ value }) => value),
          backgroundColor: isPie ? slices : accentColor,
          borderColor: isPie ? backgroundColor : accentColor,
          borderWidth: shape === 'bar' ? 0 : 2,
          pointRadius: points.length > maxDottedPoints ? 0 : 3,
        },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      devicePixelRatio: Math.max(devicePixelRatio, 2),
      locale: locale.value,
      layout: { padding: 8 },
      interaction: isPie ? {} : { mode: 'index', intersect: false },
      scales: isPie ? {} : { x: { grid: { display: false } }, y: { grid: { color: dark ? '#fff2' : '#0002' } } },
      plugins: {
        title: { display: true, text: title },
        legend: { display: isPie, position: 'bottom', labels: { boxWidth: 12 } },
      },
    },
    plugins: [paper],
  });
  return () => chart.destroy();
}
