// navigator.clipboard needs focus, which an offscreen document never has.

type Format = 'text' | 'html';

function during(command: 'copy' | 'paste', use: (data: DataTransfer) => void): void {
  const listener = (event: ClipboardEvent): void => {
    event.preventDefault();
    use(event.clipboardData as DataTransfer);
  };
  document.addEventListener(command, listener);
  const done = document.execCommand(command);
  document.removeEventListener(command, listener);
  if (!done) throw new Error('Chrome refused the clipboard.');
}

export function copy(text: string, format: Format): void {
  during('copy', (data) => {
    const isHtml = format === 'html';
    if (isHtml) data.setData('text/html', text);
    data.setData('text/plain', isHtml ? new DOMParser().parseFromString(text, 'text/html').body.textContent : text);
  });
}

export function paste(format: Format): string {
  let text = '';
  during('paste', (data) => {
    text = (format === 'html' && data.getData('text/html')) || data.getData('text/plain');
  });
  return text;
}
