import createClient from "openapi-fetch";
import type { components, paths } from "./referee.js";

type Schemas = components["schemas"];

const client = createClient<paths>({ baseUrl: "http://127.0.0.1:8000" });

export async function move(record: Schemas["GameRecord"], turn: Schemas["Turn"]): Promise<string> {
  const body = { ...record, turns: [...(record.turns ?? []), turn] };
  const { data: game, error } = await client.POST("/v1/games/replay", { body });
  if (error) return error.errors?.[0]?.pointer ?? error.detail;
  if (!game.legal) return game.violations.map((violation) => violation.message).join(" ");

  // One answer's grid goes straight into the next request.
  const { data: scored } = await client.POST("/v1/scores/round", { body: { grid: game.grid } });
  return `${scored?.explanation}; next comes ${game.next?.patches.join(" or ") ?? "nothing"}`;
}

export const pupil: Schemas["Submission"] = { id: "Pupil One", sheet: [[1, "7*", null]] };

// @ts-expect-error The types know the scorings.
export const rules: Schemas["Rules"] = { scoring: "circle" };
