// A pupil's best finished game, which her LMS keeps with her grade.

const PATIENCE_MS = 6000;

/**
 * Null if there is none, or if the LMS is slow to say: she can play all the same.
 * @param {{url: string, ticket: string}} delivery
 * @returns {Promise<object | null>}
 */
export async function bestGame({ url, ticket }) {
  try {
    const response = await fetch(new URL("best-game", new URL(url, location.href)), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ticket }),
      signal: AbortSignal.timeout?.(PATIENCE_MS),
    });
    return (await response.json()).game ?? null;
  } catch {
    return null;
  }
}
