import { Box } from "@mantine/core";
import { notifyManager } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { queries } from "../api/client";
import { ApiError } from "../api/error";
import { Caution } from "../ui/states";

const cache = queries.getQueryCache();

const subscribe = (changed: () => void) => cache.subscribe(notifyManager.batchCalls(changed));

const whyOutOfDate = () =>
  cache
    .findAll({ type: "active" })
    .flatMap(({ state: { data, error } }) =>
      data !== undefined && error instanceof ApiError && (error.status === 401 || error.status >= 500)
        ? [error.message]
        : [],
    )[0];

/** A page keeps what it has read when a later reading fails. This says so. */
export function Outage() {
  const reason = useSyncExternalStore(subscribe, whyOutOfDate);
  return (
    reason && (
      <Box mb="md">
        <Caution>This page may be out of date. {reason}</Caution>
      </Box>
    )
  );
}
