import type { ToolArgs } from '../generated/tools.gen.ts';
import type { BrowserCall } from '../generated/wire.gen.ts';
import { giveFile, type Upload } from '../page/input/file-input.ts';
import { getFile } from '../storage/files.ts';
import { type Action, act } from './engine/action.ts';
import { send } from './engine/debugger.ts';
import { Failure } from './engine/failure.ts';
import { type Located, locate, locateIfNamed } from './engine/locate.ts';
import { point } from './engine/pointer.ts';
import type { Tools } from './engine/tool.ts';

type Args = ToolArgs['file_upload'];

/** As base64 it has to fit in one of Chrome's 64 MB messages. */
const maxMegabytes = 32;
const pickerMs = 1000;
const textTypes: Record<string, string> = {
  csv: 'text/csv',
  html: 'text/html',
  json: 'application/json',
  md: 'text/markdown',
  svg: 'image/svg+xml',
  xml: 'application/xml',
};

async function contentOf({ fileName, fileContent }: Args, { attachments = [] }: BrowserCall): Promise<Blob> {
  const attachment = attachments.findLast(({ name }) => name === fileName);
  if (fileContent?.match(/^data:[^,\s]*;base64,/)) {
    const response = await fetch(fileContent).catch(() =>
      Promise.reject(new Failure('fileContent is not valid base64.')),
    );
    return response.blob();
  }
  if (fileContent || (fileContent === '' && !attachment)) {
    return new Blob([fileContent], { type: textTypes[fileName.toLowerCase().split('.').at(-1) ?? ''] ?? 'text/plain' });
  }
  const stored = attachment && (await getFile(attachment.id));
  if (stored) return stored;
  const names = attachments.map(({ name }) => name).join('\n');
  throw new Failure(
    `Give fileContent, or the fileName of an attachment. This chat has ${names ? 'these:' : 'none.'}`,
    names,
  );
}

function requireSize({ size }: Blob): void {
  if (size > maxMegabytes << 20) throw new Failure(`The file is over ${maxMegabytes} MB. Ask the user to upload it.`);
}

async function uploadOf(args: Args, call: BrowserCall): Promise<Upload> {
  const blob = await contentOf(args, call);
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    Object.assign(reader, { onload: resolve, onerror: reject }).readAsDataURL(blob);
  });
  return { name: args.fileName, type: args.fileType || blob.type, base64: String(reader.result).split(',')[1] ?? '' };
}

/** For a button that makes its file field only when it is clicked. */
async function answerPicker(action: Action, target: Located, file: Upload): Promise<void> {
  const { tab, watch, input } = action;
  // Otherwise the system's own picker would open in front of the user.
  if (!input.trusted) throw new Failure('That is no file field or drop zone. Name one by selector.');
  await point(action, target, 'click');
  if (!(await watch.until(() => watch.picker !== undefined, pickerMs))) {
    throw new Failure('The element is no file field or drop zone, and clicking it asked for no file.');
  }
  const { object } = await send<{ object: { objectId: string } }>(tab.id, 'DOM.resolveNode', {
    backendNodeId: watch.picker,
  });
  watch.picker = undefined;
  const call = {
    functionDeclaration: `${giveFile}`,
    objectId: object.objectId,
    arguments: [{ objectId: object.objectId }, { value: file }],
  };
  const { result } = await tab.answer(() =>
    send<{ result: { value?: boolean } }>(tab.id, 'Runtime.callFunctionOn', call),
  );
  if (!result.value) throw new Failure('The page asked for a file, but did not take it.');
}

export const uploadTools: Tools<'file_upload'> = {
  file_upload: {
    exclusive: true,
    targets: async (args, { tab }) => [
      (await locateIfNamed(tab, args)) ?? (await locate(tab, { selector: 'input[type=file]' })),
    ],
    check: (args, { call }) => contentOf(args, call).then(requireSize),
    async run(args, context, targets) {
      const [target] = targets as [Located];
      const { frame, id } = target;
      const file = await uploadOf(args, context.call);
      return act(context, frame, 'Gave the file to the page.', async (action) => {
        if (!(await action.send(frame, () => frame.agent.upload(id, file)))) await answerPicker(action, target, file);
      });
    },
  },
};
