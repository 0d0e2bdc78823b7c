import type { AskResponseData, AskStreamEvent, EgoxApiResponse } from "@ego-z/contracts";
import type { InitContext } from "@ego-z/contracts/draft-conv";

export const context: InitContext = { ui: { theme: null } };

export const answer = (response: EgoxApiResponse<AskResponseData>): string | undefined =>
  response.data?.answer;

export function describe(event: AskStreamEvent): string | number {
  switch (event.type) {
    case "delta":
      return event.content;
    case "done":
      return event.usage.totalTokens;
    default:
      return event.type satisfies Exclude<AskStreamEvent["type"], "delta" | "done">;
  }
}
