// What a browser keeps across reloads. With storage blocked, a page still works until it is closed.

const fallback = new Map();

export function recall(key) {
  try {
    return localStorage.getItem(`hushboard.${key}`) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}

export function remember(key, value) {
  fallback.set(key, value);
  try {
    localStorage.setItem(`hushboard.${key}`, value);
  } catch {
    // The fallback has it.
  }
}

/** The secret by which the host knows this browser again. It is sent in the socket's first message only. */
export function token(role) {
  const key = `${role}-token`;
  if (!recall(key)) {
    const bytes = crypto.getRandomValues(new Uint8Array(24));
    remember(key, Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall(key);
}
