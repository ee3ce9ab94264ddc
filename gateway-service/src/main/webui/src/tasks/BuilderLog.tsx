import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Bubble } from "../ui/Bubble";
import { Markdown } from "../ui/Markdown";

/** A builder's earlier messages, and after them its present turn. */
export function BuilderLog({
  earlier,
  children,
}: {
  earlier: { role: string; content: string }[];
  children: ReactNode;
}) {
  return (
    <Stack gap="sm" role="log" aria-label="Conversation with the builder">
      {earlier.map(({ role, content }, index) => (
        <Bubble key={index} mine={role === "user"}>
          {role === "user" ? content : <Markdown text={content} />}
        </Bubble>
      ))}
      {children}
    </Stack>
  );
}
