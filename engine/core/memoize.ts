import { memoize } from "es-toolkit";

/** Works out a value once for each object, and lets it go when the object goes. */
export const memoizeWeakly = <Key extends object, Value>(make: (key: Key) => Value): ((key: Key) => Value) =>
  memoize(make, { cache: new WeakMap() as Map<Key, Value> });
