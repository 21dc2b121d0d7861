import { getPrototype, isTooLarge, listPrototypes, maxTitleLength, revisePrototype } from '../prototypes/store.ts';
import { Failure } from './engine/failure.ts';
import type { Tools } from './engine/tool.ts';
import { paged } from './support/paging.ts';

export const prototypeTools: Tools<'preview_ui'> = {
  preview_ui: {
    async run({ action, html, title, description, prototypeId, cursor }, { call }) {
      const kept = prototypeId ? await getPrototype(prototypeId) : undefined;
      if (action === 'get') {
        if (kept) return { text: '', ...paged(kept.html, { cursor, title: kept.title }, call) };
        if (prototypeId) throw new Failure('There is no such prototype. Leave prototypeId out to list them.');
        const lines = (await listPrototypes()).map((it) => `${it.id} ${it.title}`);
        return { text: lines.length ? '' : 'No prototype is kept.', ...paged(lines.join('\n'), { cursor }, call) };
      }
      if (!html?.trim()) throw new Failure('Give the whole page in html.');
      if (isTooLarge(html)) throw new Failure('The HTML is larger than 2 MB. Make it smaller.');
      const id = kept?.id ?? `p-${crypto.randomUUID().slice(0, 8)}`;
      const name = (title || kept?.title || 'Prototype').slice(0, maxTitleLength);
      await revisePrototype({ ...kept, id, html, title: name, description: description ?? kept?.description ?? '' });
      const remote = /<(?:script|link|img)\b[^<>]*\b(?:src|href)=["']?(?:https?:)?\/\//i.test(html);
      return {
        text: `Shown to the user as prototypeId ${id}.${remote ? ' Its remote files did not load: inline them.' : ''}`,
        card: { kind: 'prototype', data: id },
      };
    },
  },
};
