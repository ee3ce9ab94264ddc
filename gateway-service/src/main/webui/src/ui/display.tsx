import { ActionIcon, Anchor, Badge, Box, Button, CopyButton, Group, Text } from "@mantine/core";
import { IconCheck, IconCopy } from "@tabler/icons-react";
import { Fragment, type ReactNode } from "react";
import { Link } from "react-router";
import { pageOf } from "../api/resources";
import type { Reference } from "../api/types";
import { sentence } from "./words";

const COLORS = {
  green: ["success", "connected", "active", "serving", "approved", "sent", "done", "passed", "accepted"],
  red: [
    "error",
    "timeout",
    "failed",
    "not_sent",
    "failing",
    "run_failed",
    "needs_reconnection",
    "access_lost",
    "topic_refused",
    "denied",
    "not_allowed",
  ],
  indigo: ["running", "queued", "terminating"],
  yellow: [
    "awaiting_retry",
    "waiting",
    "awaiting_answer",
    "awaiting_approval",
    "approval_waiting",
    "question_waiting",
    "tools_changed",
    "asks",
    "masked",
    "pending",
    "not_initialized",
    "blocked",
    "draft",
    "interrupted",
    "no_value",
    "proposed",
    "source_changed",
    "source_removed",
  ],
};

export function Status({ of }: { of: string }) {
  const color = Object.entries(COLORS).find(([, words]) => words.includes(of))?.[0] ?? "gray";
  return (
    <Badge color={color} miw="max-content">
      {sentence(of)}
    </Badge>
  );
}

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Time({ at, otherwise = "" }: { at: string | undefined; otherwise?: string }) {
  return at ? (
    <time dateTime={at} title={new Date(at).toString()} style={{ whiteSpace: "nowrap" }}>
      {TIME.format(new Date(at))}
    </time>
  ) : (
    otherwise
  );
}

/** Past this many characters, a browser is slow to lay text out. */
const MAX_SHOWN = 200_000;

interface OutputProps {
  label: string;
  value: unknown;
  /** However long it is. */
  whole?: boolean;
  /** It grows, and stays scrolled to its end. */
  follow?: boolean;
}

/** Text as it is, and anything else as JSON. */
export function Output({ label, value, whole, follow }: OutputProps) {
  const limit = whole ? Number.POSITIVE_INFINITY : MAX_SHOWN;
  const text = typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "null");
  return (
    <Box pos="relative" miw={0}>
      <section
        className="output"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard has to reach it
        tabIndex={0}
        data-follow={follow}
        style={{ paddingRight: "2.75rem" }}
      >
        {follow ? text.slice(-limit) : text.slice(0, limit)}
      </section>
      {text.length > limit && <Text c="dimmed">This is only a part. Copying gives all of it.</Text>}
      <CopyButton value={text}>
        {({ copied, copy }) => (
          <ActionIcon
            pos="absolute"
            top={6}
            right={10}
            variant="subtle"
            color="gray"
            onClick={copy}
            aria-label={copied ? "Copied" : `Copy: ${label}`}
          >
            {copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
          </ActionIcon>
        )}
      </CopyButton>
    </Box>
  );
}

/** By label. An empty one is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }) {
  return (
    <dl className="facts">
      {Object.entries(of)
        .filter(([, value]) => value || value === 0)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

export function Named({ name, note, to }: { name: ReactNode; note?: ReactNode; to?: string }) {
  return (
    <Box miw="9rem">
      {to ? (
        <Anchor component={Link} to={to} fw={600}>
          {name}
        </Anchor>
      ) : (
        <Text fw={600}>{name}</Text>
      )}
      {note && (
        <Text c="dimmed" size="xs" lineClamp={2}>
          {note}
        </Text>
      )}
    </Box>
  );
}

export function References({ list }: { list: Reference[] }) {
  return (
    <Group gap="xs">
      {list.map((reference) => (
        <Button
          key={reference.id}
          component={Link}
          to={pageOf(reference) ?? "/connectors?tab=secrets"}
          variant="default"
          size="xs"
        >
          {sentence(reference.kind)}: {reference.name}
        </Button>
      ))}
    </Group>
  );
}

/** An address that users gave. Only a web page's becomes a link. */
export function WebLink({ url }: { url: string }) {
  return /^https?:\/\//i.test(url) ? (
    <Anchor href={url} target="_blank" rel="noreferrer" inherit style={{ overflowWrap: "anywhere" }}>
      {url}
    </Anchor>
  ) : (
    url
  );
}
