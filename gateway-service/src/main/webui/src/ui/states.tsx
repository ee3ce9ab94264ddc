import { Alert, Button, Group, List, Skeleton, Stack, Text } from "@mantine/core";
import { IconAlertCircle, IconAlertTriangle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { ApiError } from "../api/error";
import type { Schemas } from "../api/types";
import { place } from "./words";

export interface Reading<T> {
  data: T | undefined;
  error: unknown;
  refetch: () => unknown;
}

/** What was read stays while a later reading fails, and so does any work in it. */
export function Loaded<T>({ query, children }: { query: Reading<T>; children: (value: T) => ReactNode }) {
  if (query.data !== undefined) {
    return children(query.data);
  }
  if (query.error instanceof ApiError && query.error.status === 404) {
    return (
      <Empty
        title="This is not here"
        text="It has been deleted, is not shared with you, or belongs to another of your organizations."
      />
    );
  }
  if (query.error) {
    return (
      <Problem error={query.error}>
        <Button variant="default" size="xs" mt="xs" onClick={() => query.refetch()}>
          Try again
        </Button>
      </Problem>
    );
  }
  return (
    <Stack role="status" aria-label="Loading" gap="xs">
      <Skeleton h={28} w="40%" />
      <Skeleton h={44} />
      <Skeleton h={44} />
    </Stack>
  );
}

export function Empty({ title, text, children }: { title: string; text?: string; children?: ReactNode }) {
  return (
    <Stack
      align="center"
      ta="center"
      gap={6}
      py="xl"
      px="md"
      bdrs="md"
      bd="1px dashed var(--mantine-color-default-border)"
    >
      <Text fw={600} size="md">
        {title}
      </Text>
      <Text c="dimmed" maw="30rem">
        {text}
      </Text>
      {children && <Group mt="xs">{children}</Group>}
    </Stack>
  );
}

export function Problem({ error, children }: { error: unknown; children?: ReactNode }) {
  if (!(error instanceof Error)) {
    return null;
  }
  const faults = error instanceof ApiError ? error.faults : [];
  return (
    <Alert color="red" icon={<IconAlertCircle />}>
      {faults.length > 0 ? <Faults faults={faults} /> : <Text style={{ whiteSpace: "pre-wrap" }}>{error.message}</Text>}
      {children}
    </Alert>
  );
}

export function Caution({ children }: { children: ReactNode }) {
  return (
    <Alert color="yellow" role="note" icon={<IconAlertTriangle />}>
      {children}
    </Alert>
  );
}

/** Servers and accounts have a notice of their own for new and changed tools, with a button in place of the flag. */
export const worthShowing = (warnings: Schemas["Faults"] = []) =>
  warnings.filter(({ code }) => code !== "tools_not_accepted");

export function Warnings({ warnings: all }: { warnings?: Schemas["Faults"] }) {
  const warnings = worthShowing(all);
  return (
    warnings.length > 0 && (
      <Caution>
        <Faults faults={warnings} />
      </Caution>
    )
  );
}

function Faults({ faults }: { faults: Schemas["Faults"] }) {
  return (
    <List size="sm" listStyleType="none" p={0}>
      {faults.map(({ pointer, detail }) => (
        <List.Item key={pointer + detail}>
          {pointer && <b>{place(pointer)}: </b>}
          {detail}
        </List.Item>
      ))}
    </List>
  );
}
