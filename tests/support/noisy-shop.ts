// A shop's page that differs with each load, while what it says stays as the test has set it.
import type { Route } from './site.ts';

const slogans = ['Fly south', 'Learn to knit', 'Try our soup'];

export class NoisyShop {
  rows = [['Oolong', '$12.50', '4 left']];
  appointment = '3 May 2031, 14:30';
  loads = 0;

  readonly route: Route = ({ headers }, response) => {
    response.setHeader('content-type', 'text/html; charset=utf-8');
    if (!headers.cookie?.includes('member=1')) return response.end('<h1>Sign in</h1><input type="password">');
    const load = ++this.loads;
    const rows = this.rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`);
    return response.end(`<title>Tea shop</title><main><h1>Tea shop</h1><p id="clock"></p>
      <div class="ad-slot">Save ${load}% today</div><p>${slogans[load % slogans.length]}</p>
      <div class="carousel">Slide ${load}</div><table>${rows.join('')}</table>
      <p>Restocked ${load} minutes ago · Session ${crypto.randomUUID()}</p><p id="late"></p></main>
      <script>
        const tick = () => { clock.textContent = new Date().toLocaleString(); };
        tick(); setInterval(tick, 1000);
        setTimeout(() => { late.textContent = 'Tasting: ${this.appointment}'; }, ${(load % 3) * 100});
      </script>`);
  };
}
