/** A value that outlives a reload. A browser that forbids storage keeps it only until then. */
export function kept(storage, name) {
  let value = null;
  try {
    value = JSON.parse(window[storage].getItem(name));
  } catch {}
  return {
    get: () => value,
    set(fresh) {
      value = fresh;
      try {
        if (fresh) window[storage].setItem(name, JSON.stringify(fresh));
        else window[storage].removeItem(name);
      } catch {}
    },
  };
}
