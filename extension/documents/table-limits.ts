/** Why a table is not read or written: the cause and the next step, for a model. */
export class Refusal extends Error {}

export const maxBytes = 50 << 20;
const maxRows = 500_000;
const maxCells = 3_000_000;

export function requireRoom(rows: number, columns: number): void {
  if (rows > maxRows || rows * columns > maxCells) {
    throw new Refusal(
      `A table may have ${maxRows} rows and ${maxCells} cells. This has ${rows} rows of ${columns}: split it up.`,
    );
  }
}
