import { type ComponentChild, render } from 'preact';
import { guardRepeats } from '../ui/repeats.ts';
import { language, look } from './look.ts';
import { focused } from './selection.ts';
import styles from './toolbar.css?inline';

const margin = 8;
const frameStyle = `position:fixed;inset:0 auto auto 0;width:0;height:0;margin:0;padding:0;overflow:hidden;
  box-sizing:content-box;border:1px solid light-dark(#c9d1d5,#414d53);border-radius:12px;
  background:light-dark(#fff,#1c2225);box-shadow:0 2px 6px #1021281a,0 10px 30px #1021282e`;

const clamp = (value: number, most: number): number => Math.max(margin, Math.min(value, most - margin));

/**
 * A box that floats over the page, as large as what is drawn in it. It is a blank frame in a closed
 * shadow root: the root alone would show the page each key typed in it, and its text to `window.find`.
 */
export class Surface {
  private readonly life = new AbortController();
  private readonly returnTo = focused();
  private x = 0;
  private y = 0;
  /** Aborts when the surface closes. */
  readonly closed = this.life.signal;

  private constructor(
    private readonly host: Element,
    private readonly frame: HTMLIFrameElement,
    readonly document: Document,
  ) {
    addEventListener('resize', () => this.moveBy(0, 0), { signal: this.closed });
    document.addEventListener('keydown', (event) => event.key === 'Escape' && !event.isComposing && this.close());
  }

  /** Returns nothing in a sandboxed page, whose frames are closed even to itself. */
  static open(title: string): Surface | undefined {
    const host = document.createElement('div');
    host.dataset.outriggerUi = '';
    host.style.cssText = 'all:initial!important;display:contents!important';
    const frame = Object.assign(document.createElement('iframe'), { title, popover: 'manual' });
    const theme = look.value?.theme ?? 'auto';
    frame.style.cssText = `${frameStyle};color-scheme:${theme === 'auto' ? 'light dark' : theme}`;
    host.attachShadow({ mode: 'closed' }).append(frame);
    // Whatever is outside a modal dialog takes no input.
    ([...document.querySelectorAll('dialog:modal')].at(-1) ?? document.documentElement).append(host);
    const inner = frame.contentDocument;
    if (!inner?.defaultView) {
      host.remove();
      return undefined;
    }
    frame.showPopover();
    guardRepeats(inner.defaultView);
    // A constructed sheet is exempt from the page's content security policy, which the frame inherits.
    const sheet = new inner.defaultView.CSSStyleSheet();
    sheet.replaceSync(styles);
    inner.adoptedStyleSheets = [sheet];
    inner.title = title;
    inner.documentElement.lang = language.value === 'zh' ? 'zh-CN' : 'en';
    Object.assign(inner.documentElement.dataset, { theme, outriggerUi: '' });
    return new Surface(host, frame, inner);
  }

  /** Draws `content` below the selection, or above it where only that has `room`. */
  show(content: ComponentChild, selection: DOMRect, room: number): void {
    const { body } = this.document;
    render(content, body);
    const root = body.firstElementChild as HTMLElement;
    const above = selection.bottom + room > innerHeight && selection.top > room;
    this.x = selection.left + (selection.width - root.offsetWidth) / 2;
    this.y = above ? selection.top - room : selection.bottom + margin;
    const fit = (): void => {
      const { width, height } = root.getBoundingClientRect();
      Object.assign(this.frame.style, { width: `${Math.ceil(width)}px`, height: `${Math.ceil(height)}px` });
      this.moveBy(0, 0);
    };
    fit();
    const sizes = new ResizeObserver(fit);
    sizes.observe(root);
    this.closed.addEventListener('abort', () => sizes.disconnect());
  }

  /** Moves the surface, but never out of the window. */
  moveBy(right: number, down: number): void {
    const { frame } = this;
    this.x = clamp(this.x + right, (visualViewport?.width ?? innerWidth) - frame.offsetWidth);
    this.y = clamp(this.y + down, innerHeight - frame.offsetHeight);
    Object.assign(frame.style, { left: `${this.x}px`, top: `${this.y}px` });
  }

  /** Where a pointer over the surface is in the page's window. */
  locate({ clientX, clientY }: PointerEvent): [x: number, y: number] {
    return [this.x + clientX, this.y + clientY];
  }

  /** Hears what the user does in the page while the surface is open. */
  onPage<Type extends keyof WindowEventMap>(type: Type, hear: (event: WindowEventMap[Type]) => void): void {
    addEventListener(type, (event) => event.isTrusted && hear(event), { capture: true, signal: this.closed });
  }

  close(): void {
    if (this.closed.aborted) return;
    const hadFocus = this.document.hasFocus();
    this.life.abort();
    render(null, this.document.body);
    this.host.remove();
    if (!hadFocus) return;
    focus();
    if (this.returnTo instanceof HTMLElement) this.returnTo.focus({ preventScroll: true });
  }
}
