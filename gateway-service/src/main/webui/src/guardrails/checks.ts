import type { Schemas } from "../api/types";
import { options, sentence } from "../ui/words";
export type Check = Schemas["Check"];

export const DETECTIONS: Record<Check["detect"], string> = {
  pii: "Personal data",
  secrets: "Credentials",
  pattern: "A pattern",
  words: "Words",
  topics: "Topics",
  prompt_attack: "Prompt attacks",
  rule: "A rule",
  task: "What a task finds",
};

export const STAGES = options(["arguments", "result", "model_input", "model_output"]);

export const describeDetection = (detect: string) => DETECTIONS[detect as Check["detect"]];

export function describeFired({
  guardrail,
  check,
  detect,
  stage,
  action,
  failed,
}: Schemas["FiredChecks"][number]): string {
  return `${guardrail}, check ${check} (${describeDetection(detect).toLowerCase()}) on ${sentence(stage).toLowerCase()}: ${failed ? "could not be decided" : action}`;
}
