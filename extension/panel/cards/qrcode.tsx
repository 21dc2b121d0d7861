import type { ComponentChildren } from 'preact';
import { renderSVG } from 'uqr';
import type { QrCode } from '../../tools/media.ts';
import { t } from '../../ui/i18n.ts';
import './cards.css';

export function QrCodeCard({ data }: { data: unknown }): ComponentChildren {
  const { content, ecc } = data as QrCode;
  const picture = `data:image/svg+xml,${encodeURIComponent(renderSVG(content, { ecc, border: 4 }))}`;
  return (
    <figure class="step-card qr-card">
      <img src={picture} alt={t({ en: 'QR code', zh: '二维码' })} />
      <figcaption class="hint">{content}</figcaption>
      <a href={picture} download="qrcode.svg">
        {t({ en: 'Save the image', zh: '保存图片' })}
      </a>
    </figure>
  );
}
