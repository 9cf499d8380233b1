// JSON in the browser's storage, which a frame or a strict browser may block at any call.

const keepsNothing = Boolean(document.querySelector("meta[name=keeps-nothing]"));

function shelf(area) {
  const attempt = (work) => {
    try {
      return keepsNothing ? null : work(window[area]);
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
    remove: (key) => attempt((store) => store.removeItem(prefix + key)),
  };
}

export const thisTab = shelf("sessionStorage");
export const thisBrowser = shelf("localStorage");
