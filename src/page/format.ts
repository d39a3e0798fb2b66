const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const DECIMAL = new Intl.NumberFormat("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const DAY = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });

export const DAY_SECONDS = 24 * 60 * 60;

export const number = (value: number): string => NUMBER.format(value);
export const decimal = (value: number): string => DECIMAL.format(value);
export const day = (seconds: number): string => `${DAY.format(seconds * 1000)} UTC`;

export const sum = <T>(items: readonly T[], of: (item: T) => number): number =>
  items.reduce((total, item) => total + of(item), 0);
