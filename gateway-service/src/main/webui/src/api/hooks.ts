import { notifications } from "@mantine/notifications";
import { replaceEqualDeep, useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { api, data, queries } from "./client";
import { ApiError } from "./error";

const OUTAGE_POLL_MS = 3000;

interface Page<T> {
  results: T[];
  cursor?: string;
}

/**
 * A change. What is on the screen is read again after it. Its failure is a notification, unless a form shows it.
 * Asked for again with an equal input while it is under way, it is not sent again.
 */
export function useAction<Input = void, Output = unknown>(
  work: (input: Input) => Promise<Output>,
  options: { done?: string; shownInPlace?: boolean } = {},
) {
  const underWay = useRef(new Map<Input, Promise<Output>>()).current;
  const mutation = useMutation({
    mutationFn: work,
    onSuccess: async () => {
      await queries.invalidateQueries();
      if (options.done) {
        notifications.show({ message: options.done, color: "green", role: "status" });
      }
    },
    onError: (failure) => {
      // Work of several steps may have changed something before it failed.
      queries.invalidateQueries();
      if (!options.shownInPlace) {
        notifications.show({ title: "That did not work", message: failure.message, color: "red", autoClose: false });
      }
    },
  });

  // Its isPending changes only with the next render, which a second click can come before.
  const mutateAsync: typeof mutation.mutateAsync = (...call) => {
    const input = call[0] as Input;
    const earlier = [...underWay].find(([other]) => replaceEqualDeep(other, input) === other);
    const result = earlier?.[1] ?? mutation.mutateAsync(...call).finally(() => underWay.delete(input));
    if (!earlier) {
      underWay.set(input, result);
    }
    return result;
  };
  const mutate: typeof mutation.mutate = (...call) => void mutateAsync(...call).catch(() => {});
  return { ...mutation, mutate, mutateAsync };
}

/** A refetchInterval for something that changes. It goes on through an outage, and ends if the API refuses. */
export function pollUntil<T>(hasEnded: (value: T) => unknown, milliseconds: number) {
  return ({ state: { data, error } }: { state: { data?: T; error: unknown } }) => {
    const refused = error instanceof ApiError && [403, 404].includes(error.status);
    return refused || (data !== undefined && hasEnded(data)) ? false : error ? OUTAGE_POLL_MS : milliseconds;
  };
}

/** A list that is read a page at a time. */
export function usePages<T>(
  key: unknown[],
  read: (cursor: string | undefined) => Promise<{ data?: Page<T> }>,
  refetchInterval?: number,
) {
  return useInfiniteQuery({
    queryKey: key,
    queryFn: ({ pageParam }) => data(read(pageParam)),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (last) => last.cursor,
    select: ({ pages }) => pages.flatMap((page) => page.results),
    refetchInterval,
  });
}

export async function everyPage<T>(read: (cursor: string | undefined) => Promise<{ data?: Page<T> }>): Promise<T[]> {
  const all: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await data(read(cursor));
    all.push(...page.results);
    cursor = page.cursor;
  } while (cursor);
  return all;
}

/** What the API calls a member by. A service account has no email. */
export const handleOf = (member: { email?: string; name: string }) => member.email ?? member.name;

export function useMe() {
  const me = api.useQuery("get", "/me", {}, { staleTime: 60_000 }).data;
  return { ...me, handle: me && handleOf(me), isAdministrator: me?.role === "administrator" };
}

export function useMembers() {
  return api.useQuery("get", "/members", {}, { select: (page) => page.results });
}

/** Members' handles, by their ids. */
export function useHandles(): Map<string | undefined, string> {
  return new Map(useMembers().data?.map((member) => [member.id, handleOf(member)]));
}
