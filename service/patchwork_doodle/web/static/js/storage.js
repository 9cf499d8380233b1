// JSON in the browser's storage, which a frame or a strict browser may block at any call.

function shelf(area) {
  const attempt = (work) => {
    try {
      return work(window[area]);
    } catch {
      return null;
    }
  };
  const prefix = "patchwork-doodle/";
  return {
    read: (key) => attempt((store) => JSON.parse(store.getItem(prefix + key))),
    /** True if the value was kept. */
    write: (key, value) =>
      attempt((store) => {
        store.setItem(prefix + key, JSON.stringify(value));
        return true;
      }),
  };
}

export const thisTab = shelf("sessionStorage");
export const thisBrowser = shelf("localStorage");
