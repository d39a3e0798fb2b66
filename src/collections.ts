export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** Remembers `compute` by the identity of its argument. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as V;
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

/** The same for as long as the argument lives, for a function that lives longer. */
export function remembered<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/** Orders by code point, as git and `LC_ALL=C sort` do. `<` orders by UTF-16 unit, which differs above U+FFFF. */
export function byCodePoint(a: string, b: string): number {
  if (a === b) return 0;
  let at = 0;
  while (a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** The items in groups, where each is joined to another of its group. The test is given the earlier one first. */
export function clustersOf<Item>(items: readonly Item[], areJoined: (earlier: Item, later: Item) => boolean): Item[][] {
  let clusters: Item[][] = [];
  for (const item of items) {
    const joined = clusters.filter((cluster) => cluster.some((earlier) => areJoined(earlier, item)));
    clusters = [...clusters.filter((cluster) => !joined.includes(cluster)), [...joined.flat(), item]];
  }
  return clusters;
}
