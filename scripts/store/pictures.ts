// The sizes are those of https://developer.chrome.com/docs/webstore/images.

export const screenshotSize = { width: 1280, height: 800 };

/** In the listing's order. The Store takes five. */
export const screenshots = ['approval', 'export', 'teach', 'batch', 'watch'];

export const tiles = { 'tile-small': { width: 440, height: 280 }, 'tile-marquee': { width: 1400, height: 560 } };

/** The Store wants the artwork inside a transparent border. */
export const storeIcon = { name: 'store-icon', side: 128, padding: 16 };

/** A picture's file in docs/images. */
export const pictureName = (name: string, language: 'en' | 'zh'): string =>
  `${name}${language === 'zh' ? '.zh-CN' : ''}.png`;
