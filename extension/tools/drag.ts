import type { Point } from '../page/protocol.ts';
import { type Action, act } from './engine/action.ts';
import { Failure } from './engine/failure.ts';
import { mouse, type Spot, sendAll } from './engine/input.ts';
import { type Located, locate, namesElement } from './engine/locate.ts';
import { spotOf } from './engine/pointer.ts';
import type { Tools } from './engine/tool.ts';

const steps = 6;
const held = { button: 'left', buttons: 1, force: 0.5 };

const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });

/** Presses, moves and releases. The browser turns that into an HTML5 drag where the source asks for one. */
async function dragWithMouse({ tab, watch }: Action, from: Spot, destination: () => Promise<Spot>): Promise<void> {
  let at = from.inTab;
  const move = (to: Point): Promise<void> => {
    at = to;
    return sendAll(tab, [mouse('Moved', to, held)]);
  };
  await sendAll(tab, [mouse('Moved', at), mouse('Pressed', at, { ...held, clickCount: 1 })]);
  try {
    // A drag has to begin before the page is scrolled to its end.
    for (let step = 0; step < 2; step++) await move(plus(at, { x: 4, y: 4 }));
    const start = at;
    const end = (await destination()).inTab;
    for (let step = 1; step <= steps; step++) {
      await move(plus(start, { x: ((end.x - start.x) * step) / steps, y: ((end.y - start.y) * step) / steps }));
    }
    // A drop zone accepts in answer to a move within it, and some libraries look only once a frame.
    await watch.unlessLeft(from.frame.agent.pulse());
    await move(end);
  } finally {
    await sendAll(tab, [mouse('Released', at, { button: 'left', clickCount: 1 })]);
  }
}

async function drag(action: Action, source: Located, target: Located | undefined, offset: Point): Promise<void> {
  const { frame } = source;
  if (target) await spotOf(target.frame, await target.frame.agent.aim(target.id, { evenIfDisabled: true }));
  const from = await spotOf(
    frame,
    await frame.agent.expectPointer(source.id, { words: source.words, toDrag: !target }),
  );
  const destination = async (): Promise<Spot> => {
    const base = target ? await spotOf(target.frame, await target.frame.agent.centreOf(target.id)) : from;
    return { ...base, inFrame: plus(base.inFrame, offset), inTab: plus(base.inTab, offset) };
  };
  const inOneFrame = !target || target.frame.documentId === frame.documentId;
  if (action.input.trusted) await action.send(frame, () => dragWithMouse(action, from, destination));
  else if (!inOneFrame)
    throw new Failure('Dragging between frames needs the debugger, which is unavailable in this tab.');
  else await action.send(frame, () => frame.agent.simulateDrag(from.inFrame, offset, target?.id));

  const seen = action.watch.left ? undefined : await action.watch.unlessLeft(frame.agent.witnessed());
  if (!seen) return;
  if (seen.missed) throw new Failure('The source moved from under the pointer, so nothing was dragged.');
  if (!seen.events.includes('pointerdown')) throw new Error('The drag was sent, but the source did not report it.');
  if (inOneFrame && seen.events.includes('dragend') && !seen.events.includes('drop')) {
    throw new Failure('The drag began, but the target did not accept the drop.');
  }
}

export const dragTools: Tools<'drag_drop'> = {
  drag_drop: {
    exclusive: true,
    async targets(args, { tab }) {
      const source = { ref: args.sourceRef, text: args.sourceText, selector: args.sourceSelector };
      const target = { ref: args.targetRef, text: args.targetText, selector: args.targetSelector };
      if (!namesElement(source) || !(namesElement(target) || args.x || args.y)) {
        throw new Failure('Name the source, and a target or a distance x,y.');
      }
      return Promise.all([source, target].filter(namesElement).map((locator) => locate(tab, locator)));
    },
    foresee: (_, __, [source, target]) => ({ on: target ?? (source as Located), input: { drop: true } }),
    run({ x = 0, y = 0 }, context, targets) {
      const [source, target] = targets as [Located, Located?];
      return act(context, source.frame, 'Dragged.', (action) => drag(action, source, target, { x, y }));
    },
  },
};
