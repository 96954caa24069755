// Numbers and words as the page shows them.

export const grouped = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

/** A derived number, which is null where a hack has changed the code behind it. */
export const stated = (value: number | null): string => (value === null ? "not known" : grouped(value));

export const signed = (value: number): string => `${value < 0 ? "−" : "+"}${grouped(Math.abs(value))}`;

/** A chance from 0 to 1. A small one keeps two digits that count. */
export function percent(chance: number | null | undefined): string {
  if (chance === null || chance === undefined) return "";
  return `${chance > 0 && chance < 0.001 ? (chance * 100).toPrecision(2) : (chance * 100).toFixed(2)}%`;
}

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${grouped(count)} ${count === 1 ? one : many}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const span = (first: number, last: number): string => (first === last ? `${first}` : `${first}–${last}`);

export const names = (rows: { name: string }[]): string => rows.map((row) => row.name).join(", ");
