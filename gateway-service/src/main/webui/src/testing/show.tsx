import { ModalsProvider } from "@mantine/modals";
import { notifications } from "@mantine/notifications";
import { act, render, waitFor } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import { type ReactNode, StrictMode } from "react";
import { createMemoryRouter } from "react-router";
import { RouterProvider } from "react-router/dom";
import { expect } from "vitest";
import { queries } from "../api/client";
import { openSession } from "../api/session";
import { Providers } from "../shell/Providers";

/** Shows part of a page to a person who is signed in, and gives their pointer and keyboard. Call fakeApi first. */
export async function show(content: ReactNode, { route = "*", at = "/" } = {}) {
  queries.clear();
  notifications.clean();
  await openSession();
  const element = (
    <ModalsProvider>
      <main>{content}</main>
    </ModalsProvider>
  );
  render(
    <StrictMode>
      <Providers env="test">
        <RouterProvider router={createMemoryRouter([{ path: route, element }], { initialEntries: [at] })} />
      </Providers>
    </StrictMode>,
  );
  return userEvent.setup({ delay: null });
}

/** Waits until no request is under way. */
export const settled = () => waitFor(() => expect(queries.isMutating() + queries.isFetching()).toBe(0));

/** Reads everything on the screen again, as the next poll would. */
export async function poll(): Promise<void> {
  await act(() => queries.invalidateQueries());
  await settled();
}
