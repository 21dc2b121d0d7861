import { typeOf } from '../documents/text-types.ts';
import type { ToolArgs } from '../generated/tools.gen.ts';
import type { BrowserCall } from '../generated/wire.gen.ts';
import { giveFile, type Upload } from '../page/input/file-input.ts';
import { deleteFile, getFile } from '../storage/files.ts';
import { type Action, act } from './engine/action.ts';
import { send } from './engine/debugger.ts';
import { Failure } from './engine/failure.ts';
import { type Located, locate, locateIfNamed } from './engine/locate.ts';
import { point } from './engine/pointer.ts';
import type { Tools } from './engine/tool.ts';
import { makeFile } from './support/make-file.ts';

type Args = ToolArgs['file_upload'];

/** As base64 it has to fit in one of Chrome's 64 MB messages. */
const maxMegabytes = 32;
const pickerMs = 1000;

async function contentOf({ fileName, fileContent = '' }: Args, { file }: BrowserCall): Promise<Blob> {
  if (file) {
    const stored = await getFile(file.id);
    if (!stored) throw new Failure('The file is no longer stored.');
    return stored;
  }
  if (/^data:[^,\s]*;base64,/.test(fileContent)) {
    const response = await fetch(fileContent).catch(() =>
      Promise.reject(new Failure('fileContent is not valid base64.')),
    );
    return response.blob();
  }
  if (!/\.xlsx$/i.test(fileName)) return new Blob([fileContent], { type: typeOf(fileName) ?? 'text/plain' });
  const { id } = await makeFile(fileName, fileContent);
  return (await getFile(id).finally(() => deleteFile(id))) as Blob;
}

function requireSize({ size }: { size: number }): void {
  if (size > maxMegabytes << 20) throw new Failure(`The file is over ${maxMegabytes} MB. Ask the user to upload it.`);
}

async function uploadOf(args: Args, call: BrowserCall): Promise<Upload> {
  const blob = await contentOf(args, call);
  requireSize(blob);
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    Object.assign(reader, { onload: resolve, onerror: reject }).readAsDataURL(blob);
  });
  const name = call.file?.name ?? args.fileName;
  return {
    name,
    type: args.fileType || blob.type || (typeOf(name) ?? ''),
    base64: String(reader.result).split(',')[1] ?? '',
  };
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
    check: async (args, { call }) => requireSize(call.file ?? (await contentOf(args, call))),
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
