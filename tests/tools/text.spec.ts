// page_content says what the page shows, whatever markup draws it.
import { expect, test } from './support.ts';

const prose = (topic: string) =>
  `<p>${`This paragraph is about ${topic}, and it runs on for long enough, with commas, to count as prose. `.repeat(6)}</p>`.repeat(
    3,
  );
const links = (word: string, count: number) =>
  Array.from({ length: count }, (_, n) => `<li><a href="/${n}">${word} ${n}</a>`).join('');

test('only menus are left out of an article, and they are named', async ({ visit }) => {
  const { agent } = await visit(`<header><nav aria-label="Site"><ul>${links('Section', 6)}</ul></nav></header>
    <div><article><h1>Pump will not start</h1>${prose('a pump')}<ul>${links('Manual', 4)}</ul></article>
      <aside class=sidebar><p>Price: 84.50<p>3 in stock<div><a href=/s>Small $5</a> <a href=/m>Medium $6</a> <a href=/l>Large $7</a></div></aside>
      <div><h3>Most read</h3><ul>${links('Story', 5)}</ul></div></div>
    <section class=comments id=comments><div class=comment><p>Solved: replace fuse F7.</div></section>
    <ol class=replies><li><a href=/u>ada</a> <a href=/t>2 days ago</a> <span>Thanks</span> <a href=/r>Reply</a> <a href=/s>Share</a></ol>
    <table class=post><tr><td><a href=/u>bo</a><td>Mine was the relay.</table>
    <div class="related widget"><span role=img aria-label="4 out of 5 stars">★★★★☆</span><x-review></x-review></div>
    <nav class=pagination><a href=/2>Next page</a></nav>
    <footer><ul>${links('Legal', 4)}</ul><p>Call 555 0100</footer>
    <script>document.querySelector('x-review').attachShadow({ mode: 'closed' }).innerHTML = '<p>Leaks a little.'</script>`);
  const reply = await agent.call('page_content');
  for (const words of [
    'Manual 3',
    '84.50',
    '3 in stock',
    'Medium $6',
    'fuse F7',
    'ada 2 days ago Thanks',
    'the relay',
  ]) {
    expect(reply).toContain(words);
  }
  expect(reply).toMatch(/4 out of 5 stars\s+Leaks a little\.\s+Next page\s+Call 555 0100/);
  expect(reply).not.toMatch(/Section|Story|Legal/);
  expect(reply).toMatch(/\[Links left out: Site \(6\), Most read \(5\), footer \(4\)\][\s\S]*format=text/);
  expect(await agent.call('page_content', { format: 'text' })).toMatch(/Section 5[\s\S]*Story 4[\s\S]*Legal 3/);
});

test('a page whose links are its content keeps them, and a layout table is not a table', async ({ visit }) => {
  const { agent, server } = await visit(`<ul>${links('Headline', 40)}</ul>`, {
    '/bridge': `<table><tr><td>Menu<td>${prose('a bridge')}<table><tr><th>Span<th>Year<tr><td>40 m<td>1932</table><tr><td>Contact<td>Imprint</table>`,
  });
  expect(await agent.call('page_content')).toContain('- Headline 38\n- Headline 39');
  await agent.call('manage_tab', { action: 'navigate', url: server.url('/bridge') });
  const [drawn, fetched, data] = await agent.calls(
    ['page_content'],
    ['fetch_url', { url: server.url('/bridge') }],
    ['extract_data', { dataType: 'table' }],
  );
  for (const reply of [drawn, fetched]) {
    expect(reply).toMatch(
      /\nThis paragraph is about a bridge[\s\S]*\| Span \| Year \|\n\|-\|-\|\n\| 40 m \| 1932 \|\n\nContact/,
    );
  }
  expect(data).toMatch(/^1 row\.[\s\S]*\|40 m\|1932\|/);
});

test('raised, lowered and struck text stays so, by tag or by style', async ({ visit }) => {
  const { agent } = await visit(`<p>Now $19<sup>99</sup>, was <s>$40</s>, H<sub>2</sub>O<sup>[1]</sup>
    <p>$7<span style="vertical-align:top;font-size:.6em">49</span> <span style="text-decoration:line-through">$<span>9</span> each</span>
    <p><span>$8<span style="opacity:0;position:absolute">.</span></span><span style="position:relative;top:-.5em;font-size:10px">25</span>
    <div style="display:flex"><span style="font-size:30px">$6</span><span style="font-size:12px">75</span></div>
    <p>10<span style="vertical-align:super">3</span> m, <del style="text-decoration:none;color:red">old</del> new
    <ul><li style="text-decoration:line-through"><p>Buy rope</ul>
    <style>.owed::before{content:"-€"}</style><p><span class=owed>12.50</span>
    <math><mfrac><mn>1</mn><mrow><msup><mi>x</mi><mn>2</mn></msup><mo>+</mo><mn>1</mn></mrow></mfrac></math>`);
  for (const format of ['markdown', 'text']) {
    const reply = await agent.call('page_content', { format });
    expect(reply).toContain('Now $19^99, was ~~$40~~, H_2O[1]');
    expect(reply).toContain('-€12.50 1/(x^2+1)');
    expect(reply).toMatch(/\$7\^49 ~~\$9 each~~\s+\$8\^25\s+\$6 ?\^75\s+10\^3 m, ~~old~~ new\s+- ~~Buy rope~~/);
  }
});

const source = ['if ready:', '    go(1)', '', '', '\tstop()  # 2', '3'];
const mono = 'font-family:monospace;white-space:pre';
const listings = {
  plain: `<pre>${source.join('\n')}</pre>`,
  tokens: `<pre><code>${source.map((line) => line.replace(/\w+/g, '<span>$&</span>')).join('<br>')}</code></pre>`,
  styled: `<div style="${mono}">${source.join('\n')}</div>`,
  grid: `<pre><code style="display:grid">${source.map((line) => `<span style="min-height:1em">${line}</span>`).join('\n')}</code></pre>`,
  lines: `<div>${source.map((line, n) => `<div style="display:flex"><span style="user-select:none">${n + 1}</span><span style="${mono}">${line}</span></div>`).join('\n')}</div>`,
  rows: `<table>${source.map((line, n) => `<tr><td class="line-number">${n + 1}<td><code style="${mono}">${line}</code>`).join('')}</table>`,
  beside: `<table><tr><td class="linenos"><pre>1\n2\n3\n4\n5\n6</pre><td><pre>${source.join('\n')}</pre></table>`,
  field: `<textarea aria-label="Code">${source.join('\n')}</textarea>`,
};

test('code keeps its white space and loses its line numbers', async ({ visit }) => {
  const { agent } = await visit(
    `${Object.entries(listings)
      .map(([name, markup]) => `<h2>${name}</h2>${markup}`)
      .join('')}<h2>End</h2><div style="white-space:pre-wrap">Dear Ada,\n  two   gaps</div><pre>a\n\`\`\`\nb</pre>`,
  );
  const [markdown, text] = await agent.calls(['page_content'], ['page_content', { format: 'text' }]);
  for (const name of Object.keys(listings)) {
    expect.soft(markdown).toContain(`## ${name}\n\n\`\`\`\n${source.join('\n')}\n\`\`\`\n\n##`);
    expect.soft(text).toContain(`${name}\n${source.join('\n')}\n`);
  }
  expect(markdown).toContain('Dear Ada,\n  two   gaps\n\n````\na\n```\nb\n````');
});

test('fields show their values, and nothing hidden shows', async ({ visit }) => {
  const { agent } = await visit(`<p><label>Name <input id=who></label> <input type=password value=SECRET>
    <select><option>SECRET<option selected>Blue</select> <input type=submit value=Send>
    <p><input type=checkbox id=c checked hidden><label for=c>Wrap</label> <label><input type=radio>Post</label>
    <span role=switch aria-checked=true>Alerts</span> <progress value=3 max=4></progress>
    <input hidden value=SECRET><input style="color:transparent" value=SECRET><img hidden alt=SECRET>
    <pre>shown<span hidden>SECRET</span><span style="font-size:0">SECRET</span></pre>
    <table><tr><th>A<th>B<tr><td style="opacity:0" title=SECRET>SECRET<td>b</table><script>who.value = 'Ada  L'</script>`);
  const [reply] = await agent.calls(['page_content'], ['extract_data', { dataType: 'table' }]);
  expect(reply).toContain('Name [Ada  L] [Blue] Send\n\n[x] Wrap [ ] Post [on] Alerts [75%]');
  expect(reply).toContain('| A | B |\n|-|-|\n| | b |');
  expect(agent.request.raw).not.toContain('SECRET');
});

test('a rich editor in a frame is read in its place', async ({ visit }) => {
  const { agent } = await visit(
    `<p>Before</p><iframe srcdoc="<body contenteditable><h2>Draft</h2><p>Costs $& more"></iframe><p>After`,
  );
  const reply = await agent.call('page_content');
  expect(reply).toContain('Before\n\n[Editor]\n## Draft\n\nCosts $& more\n[End of editor]\n\nAfter');
  expect(reply).not.toContain('iframe_content');
});

test('an open modal comes first, and the article behind it is not lost', async ({ visit }) => {
  const { agent } = await visit(`<article>${prose('a pump')}</article>
    <dialog id=wall><p>We use cookies</p><button>Accept</button></dialog><script>wall.showModal()</script>`);
  const reply = await agent.call('page_content');
  expect(reply).toMatch(/\[Open dialog]\nWe use cookies\s+Accept\s+\[The page behind the dialog]\s+This paragraph/);
  expect(reply.match(/cookies/g)).toHaveLength(1);
});
