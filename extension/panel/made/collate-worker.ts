// Gives each text its place in the language's order, which takes seconds for 100,000. order.ts is the other half.

addEventListener('message', ({ data: { texts, locale } }: MessageEvent<{ texts: string[]; locale: string }>) => {
  const distinct = [...new Set(texts)].filter(Boolean).sort(new Intl.Collator(locale, { numeric: true }).compare);
  const ranks = new Map(distinct.map((text, rank) => [text, rank]));
  postMessage(Float64Array.from(texts, (text) => ranks.get(text) ?? Number.NaN));
});
