import { type Signal, useSignalEffect } from '@preact/signals';
import { Circle, Eraser, type LucideIcon, Minus, MoveUpRight, Pen, Redo2, Square, Undo2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { fitted } from '../../../documents/picture.ts';
import type { Phrase } from '../../../generated/wire.gen.ts';
import { IconButton } from '../../../ui/controls.tsx';
import { closeDialog, Dialog } from '../../../ui/dialog.tsx';
import { t } from '../../../ui/i18n.ts';
import { focusComposer } from '../../parts/focus.ts';
import { type Point, paint, type Tool } from './marks.ts';
import { maxWidth, Sketch } from './sketch.ts';
import './editor.css';

const maxSide = 2560;

const tools: { tool: Tool; key: string; icon: LucideIcon; label: Phrase }[] = [
  { tool: 'pen', key: 'P', icon: Pen, label: { en: 'Pen', zh: '画笔' } },
  { tool: 'rectangle', key: 'R', icon: Square, label: { en: 'Rectangle', zh: '矩形' } },
  { tool: 'ellipse', key: 'O', icon: Circle, label: { en: 'Ellipse', zh: '椭圆' } },
  { tool: 'arrow', key: 'A', icon: MoveUpRight, label: { en: 'Arrow', zh: '箭头' } },
  { tool: 'line', key: 'L', icon: Minus, label: { en: 'Line', zh: '直线' } },
  { tool: 'eraser', key: 'E', icon: Eraser, label: { en: 'Eraser', zh: '橡皮' } },
];

const moves: Record<string, Point> = {
  ArrowLeft: [-10, 0],
  ArrowRight: [10, 0],
  ArrowUp: [0, -10],
  ArrowDown: [0, 10],
};

function Slider(props: { label: Phrase; value: Signal<number>; min: number; max: number }): ComponentChildren {
  const { label, value, ...range } = props;
  return (
    <label>
      {t(label)}
      <input
        type="range"
        {...range}
        value={value.value}
        onInput={({ currentTarget }) => {
          value.value = currentTarget.valueAsNumber;
        }}
      />
    </label>
  );
}

function Controls({ sketch }: { sketch: Sketch }): ComponentChildren {
  return (
    <>
      <div class="editor-tools">
        {tools.map(({ tool, key, icon: Icon, label }) => (
          <button
            key={tool}
            type="button"
            class="icon-button"
            aria-label={t(label)}
            aria-keyshortcuts={key}
            aria-pressed={tool === sketch.tool.value}
            title={`${t(label)} (${key})`}
            onClick={() => {
              sketch.tool.value = tool;
            }}
          >
            <Icon />
          </button>
        ))}
        <span class="composer-gap" />
        <IconButton icon={Undo2} label={{ en: 'Undo', zh: '撤销' }} onClick={() => sketch.undo()} />
        <IconButton icon={Redo2} label={{ en: 'Redo', zh: '重做' }} onClick={() => sketch.redo()} />
      </div>
      <div class="editor-pen">
        <input
          type="color"
          aria-label={t({ en: 'Colour', zh: '颜色' })}
          value={sketch.colour.value}
          onInput={({ currentTarget }) => {
            sketch.colour.value = currentTarget.value;
          }}
        />
        <Slider label={{ en: 'Width', zh: '粗细' }} value={sketch.width} min={1} max={maxWidth} />
        <Slider label={{ en: 'Opacity', zh: '不透明度' }} value={sketch.opacity} min={10} max={100} />
      </div>
    </>
  );
}

function pointOf({ offsetX, offsetY, currentTarget }: PointerEvent): Point {
  const { width, clientWidth, height, clientHeight } = currentTarget as HTMLCanvasElement;
  return [(offsetX * width) / clientWidth, (offsetY * height) / clientHeight];
}

function drawByKey(sketch: Sketch, event: KeyboardEvent): void {
  const move = moves[event.key];
  if (move) sketch.nudge(...move);
  else if (event.key !== ' ') return;
  else if (sketch.open.value) sketch.finish();
  else sketch.begin(sketch.nudge(0, 0));
  event.preventDefault();
}

function Editor({ sketch, onDone }: { sketch: Sketch; onDone(png: Blob): void }): ComponentChildren {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { image, marks, open, cursor } = sketch;
  useSignalEffect(() => paint(canvas.current as HTMLCanvasElement, image, marks.value.concat(open.value ?? [])));
  const finish = (): void => {
    if (marks.value.length === 0) closeDialog();
    else {
      canvas.current?.toBlob((png) => {
        if (png) onDone(png);
        closeDialog();
        focusComposer();
      });
    }
  };
  const press = (event: KeyboardEvent): void => {
    const [key, command] = [event.key.toUpperCase(), event.ctrlKey || event.metaKey];
    const tool = tools.find((each) => each.key === key)?.tool;
    if (command && (key === 'Y' || (key === 'Z' && event.shiftKey))) sketch.redo();
    else if (command && key === 'Z') sketch.undo();
    else if (command && key === 'ENTER') finish();
    else if (!command && (key === '[' || key === ']')) sketch.widen(key === '[' ? -1 : 1);
    else if (!command && tool) sketch.tool.value = tool;
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={{ en: 'Annotate', zh: '标注' }} class="editor" onKeyDown={press}>
      <Controls sketch={sketch} />
      <div class="editor-stage">
        <canvas
          ref={canvas}
          width={image.width}
          height={image.height}
          tabIndex={0}
          aria-label={t({
            en: 'Image. Arrow keys move the pen; Space starts and ends a mark.',
            zh: '图片。方向键移动画笔，空格键开始或结束绘制。',
          })}
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            cursor.value = undefined;
            sketch.begin(pointOf(event));
          }}
          onPointerMove={(event) => event.buttons > 0 && sketch.extend(pointOf(event))}
          onLostPointerCapture={() => sketch.finish()}
          onKeyDown={(event) => drawByKey(sketch, event)}
        />
        {cursor.value && (
          <span
            style={`left: ${(100 * cursor.value[0]) / image.width}%; top: ${(100 * cursor.value[1]) / image.height}%`}
          />
        )}
      </div>
      <div class="form-actions">
        <button type="button" class="button" onClick={closeDialog}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
        <button type="button" class="button primary" onClick={finish}>
          {t({ en: 'Done', zh: '完成' })}
        </button>
      </div>
    </Dialog>
  );
}

/** The dialog in which the user draws on an image. */
export async function editorFor(original: File, onDone: (annotated: File) => void): Promise<ComponentChildren> {
  const name = `${original.name.replace(/\.\w+$/, '')}.png`;
  const sketch = new Sketch(await fitted(original, maxSide));
  return <Editor sketch={sketch} onDone={(png) => onDone(new File([png], name, { type: png.type }))} />;
}
