import { Gauge, type LucideIcon, Palette, Plug, ShieldCheck } from 'lucide-preact';
import type { ComponentChildren, FunctionComponent } from 'preact';
import type { Phrase } from '../generated/wire.gen.ts';
import { Logo } from '../ui/controls.tsx';
import { t } from '../ui/i18n.ts';
import { mount } from '../ui/mount.tsx';
import { ProviderForm } from '../ui/provider/form.tsx';
import { Appearance } from './appearance.tsx';
import { Limits } from './limits.tsx';
import { Permissions } from './permissions.tsx';
import './options.css';

interface Section {
  id: string;
  icon: LucideIcon;
  title: Phrase;
  about: Phrase;
  Body: FunctionComponent;
}

const sections: Section[] = [
  {
    id: 'provider',
    icon: Plug,
    title: { en: 'AI provider', zh: 'AI 服务' },
    about: {
      en: 'Your messages, and the pages that Outrigger reads, go to this server.',
      zh: '你的消息和 Outrigger 读取的页面会发送到此服务器。',
    },
    Body: ProviderForm,
  },
  {
    id: 'permissions',
    icon: ShieldCheck,
    title: { en: 'Permissions', zh: '权限' },
    about: { en: 'What Outrigger may do without asking you.', zh: 'Outrigger 无需询问即可执行的操作。' },
    Body: Permissions,
  },
  {
    id: 'limits',
    icon: Gauge,
    title: { en: 'Limits', zh: '限制' },
    about: {
      en: 'How far a task may go. Time spent waiting for you does not count.',
      zh: '任务的上限。等待你回应的时间不计在内。',
    },
    Body: Limits,
  },
  {
    id: 'appearance',
    icon: Palette,
    title: { en: 'Appearance', zh: '外观' },
    about: { en: 'For the panel and this page.', zh: '适用于侧边栏和本页面。' },
    Body: Appearance,
  },
];

function Options(): ComponentChildren {
  return (
    <div class="options">
      <header>
        <h1>
          <Logo size={28} />
          {t({ en: 'Settings', zh: '设置' })}
        </h1>
        <nav>
          {sections.map(({ id, icon: Icon, title }) => (
            <a key={id} href={`#${id}`}>
              <Icon />
              {t(title)}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {sections.map(({ id, title, about, Body }) => (
          <section key={id} id={id}>
            <h2>{t(title)}</h2>
            <p class="hint">{t(about)}</p>
            <div class="card">
              <Body />
            </div>
          </section>
        ))}
      </main>
    </div>
  );
}

mount(Options);
