import { useSignal } from '@preact/signals';
import { ArrowDown, ArrowUp, Plus, Sparkles } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Prompt, Settings, Toolbar } from '../generated/wire.gen.ts';
import { Field, IconButton, TextField } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { intendedSettings, saveSettings, settings } from '../ui/settings.ts';
import { EditorForm } from './parts/editor-form.tsx';
import { NumberSetting, SwitchSetting } from './parts/rows.tsx';
import { type EditorProps, SavedList, withItem } from './parts/saved-list.tsx';
import { Setting } from './parts/setting.tsx';
import { useTyped } from './parts/unsaved.ts';

const changed = ({ toolbar }: Settings, change: Partial<Toolbar>): Partial<Settings> => ({
  toolbar: { ...toolbar, ...change },
});

function saveActions(change: (actions: Prompt[]) => Prompt[]): Promise<unknown> {
  return saveSettings((current) => changed(current, { actions: change(current.toolbar.actions) }));
}

/** The core reduces each entry to its host, but only the browser knows the ASCII form of 例子.中国. */
function sitesIn(text: string): string[] {
  return text.split(/[\s,;，；、]+/).map((site) => {
    const address = site.includes('://') ? site : `http://${site.replace(/^\*\./, '')}`;
    return /[^ -~]/.test(site) && URL.canParse(address) ? new URL(address).hostname : site;
  });
}

function BlockedSites(): ComponentChildren {
  const typed = useTyped(settings.value.toolbar.blockedSites.join('\n'));
  return (
    <Setting>
      {(save) => (
        <Field
          label={{ en: 'Blocked sites', zh: '屏蔽的网站' }}
          hint={{
            en: 'One a line, as example.com or a page’s address. Each covers its subdomains.',
            zh: '每行一个，如 example.com 或网页地址。其子域名也包括在内。',
          }}
        >
          {(control) => (
            <textarea
              {...control}
              class="input"
              spellcheck={false}
              value={typed.text}
              onInput={typed.onInput}
              onChange={({ currentTarget: { value } }) =>
                typed.settle(save((current) => changed(current, { blockedSites: sitesIn(value) })))
              }
            />
          )}
        </Field>
      )}
    </Setting>
  );
}

function ActionEditor({ item, onClose }: EditorProps<Prompt>): ComponentChildren {
  const name = useSignal(item.name);
  const text = useSignal(item.text);
  return (
    <EditorForm
      label={{ en: 'Toolbar prompt', zh: '工具栏提示词' }}
      changed={name.value !== item.name || text.value !== item.text}
      save={() => saveActions((all) => withItem(all, { id: item.id, name: name.value.trim(), text: text.value }))}
      onClose={onClose}
    >
      <TextField
        label={{ en: 'Name', zh: '名称' }}
        value={name.value}
        onChange={(typed) => {
          name.value = typed;
        }}
      />
      <Field
        label={{ en: 'Prompt', zh: '提示词' }}
        hint={{ en: 'The selected text follows it.', zh: '选中的文本会附在其后。' }}
      >
        {(control) => (
          <textarea
            {...control}
            class="input"
            value={text.value}
            onInput={({ currentTarget }) => {
              text.value = currentTarget.value;
            }}
          />
        )}
      </Field>
    </EditorForm>
  );
}

/** At either end these do nothing: a button that became disabled would drop the keyboard's focus. */
function Order({ id, name }: Prompt): ComponentChildren {
  const move = (by: number): Promise<unknown> =>
    saveActions((all) => {
      const from = all.findIndex((each) => each.id === id);
      const [moved, other] = [all[from], all[from + by]];
      return moved && other ? all.with(from, other).with(from + by, moved) : all;
    });
  return (
    <>
      <IconButton icon={ArrowUp} label={{ en: `Move ${name} up`, zh: `上移 ${name}` }} onClick={() => move(-1)} />
      <IconButton icon={ArrowDown} label={{ en: `Move ${name} down`, zh: `下移 ${name}` }} onClick={() => move(1)} />
    </>
  );
}

export function ToolbarSettings(): ComponentChildren {
  const { enabled, iconsOnly, shown } = intendedSettings.value.toolbar;
  const { actions } = settings.value.toolbar;
  return (
    <>
      <SwitchSetting
        label={{ en: 'Show the toolbar', zh: '显示工具栏' }}
        hint={{ en: 'Its actions stay in the context menu either way.', zh: '无论是否显示，右键菜单中都有这些操作。' }}
        checked={enabled}
        change={(on, current) => changed(current, { enabled: on })}
      />
      <SwitchSetting
        label={{ en: 'Icons only', zh: '仅显示图标' }}
        checked={iconsOnly}
        change={(on, current) => changed(current, { iconsOnly: on })}
      />
      <NumberSetting
        label={{ en: 'Actions on the bar', zh: '工具栏上的操作数量' }}
        hint={{ en: 'The rest are under More.', zh: '其余操作收在“更多”中。' }}
        value={shown}
        change={(count, current) => changed(current, { shown: count })}
      />
      <BlockedSites />
      <SavedList
        items={actions}
        Editor={ActionEditor}
        summary={({ text }) => ({ icon: <Sparkles />, detail: text.slice(0, 200) })}
        controls={(action) => actions.length > 1 && <Order {...action} />}
        consequence={() => ({ en: 'Its prompt will be lost.', zh: '其提示词将被删除。' })}
        remove={({ id }) => saveActions((all) => all.filter((other) => other.id !== id))}
      >
        {(begin) => (
          <button
            type="button"
            class="button small"
            onClick={() => begin({ id: crypto.randomUUID(), name: '', text: '' })}
          >
            <Plus />
            {t({ en: 'New toolbar prompt', zh: '新建工具栏提示词' })}
          </button>
        )}
      </SavedList>
    </>
  );
}
