// The link's token. It is taken out of the address bar, as a director's screen is often on the wall.

const KEY = "console";

/** The first of these to have one: the address, this tab, and the link last opened in this browser. */
function find() {
  const given = location.hash.slice(1);
  try {
    const token = given || sessionStorage.getItem(KEY) || localStorage.getItem(KEY) || "";
    sessionStorage.setItem(KEY, token);
    if (given) localStorage.setItem(KEY, token);
    history.replaceState(null, "", location.pathname + location.search);
    return token;
  } catch (error) {
    return given; // The browser stores nothing, so the address keeps it.
  }
}

const token = find();

// Encoded, so that a mangled link is refused by the server rather than by fetch.
export const authorization = token && `Bearer ${encodeURIComponent(token)}`;

/** After a refusal. Starting the program again opens a newer link in another tab, sooner or later. */
export function tryNewerToken() {
  addEventListener("storage", tryNewerToken);
  try {
    const newest = localStorage.getItem(KEY);
    if (!newest || newest === token) return;
    sessionStorage.setItem(KEY, newest);
    location.reload();
  } catch (error) {
    // Then there is none.
  }
}

export async function signOut() {
  try {
    sessionStorage.removeItem(KEY);
    localStorage.removeItem(KEY);
    // What was typed and not sent may hold a code.
    Object.keys(localStorage).filter((name) => name.startsWith("unsent:")).forEach((name) => localStorage.removeItem(name));
  } finally {
    await fetch("/door", { method: "DELETE" }).catch(() => {});
    location.replace(location.pathname);
  }
}

addEventListener("hashchange", () => location.reload());
