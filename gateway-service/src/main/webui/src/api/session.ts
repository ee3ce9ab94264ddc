import { ApiError, send } from "./error";

interface Session {
  key: string;
  person_id: string;
  organization_id: string;
  organizations: { id: string; name: string }[];
  /** Whether the installation has passwords, and whether this session began with one. */
  passwords: boolean;
  by_password: boolean;
  public_url: string;
  form_token: string;
}

const CHOSEN = "organization";

/** Its key is kept nowhere but here. The router opens it before any page is shown. */
export let session: Session;

/** A session takes this besides its cookie, which other ports of the host get too. The sign-in page makes it. */
export const browserKey = () => localStorage.getItem("browser-key") ?? "";

async function request(organization: string): Promise<Session> {
  const response = await send(
    new Request(`/console/session?${new URLSearchParams({ organization })}`, {
      method: "POST",
      headers: { "Qbash-Browser-Key": browserKey() },
    }),
  );
  if (!response.ok) {
    throw await ApiError.of(response);
  }
  return response.json();
}

export async function openSession(): Promise<null> {
  // A link from an assistant names its organization.
  const linked = new URLSearchParams(location.search).get(CHOSEN);
  try {
    session = await request(linked ?? sessionStorage.getItem(CHOSEN) ?? "");
  } catch (failure) {
    if (failure instanceof ApiError && failure.status === 401) {
      location.replace(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
      return new Promise(() => {});
    }
    throw failure;
  }
  sessionStorage.setItem(CHOSEN, session.organization_id);
  return null;
}

/** It never leaves the page, which may hold unsaved work. */
export async function renewKey(): Promise<void> {
  const renewed = await request(session.organization_id).catch((failure: ApiError) => {
    if (failure.status !== 401) {
      throw failure;
    }
  });
  if (renewed?.organization_id !== session.organization_id || renewed.person_id !== session.person_id) {
    throw new ApiError(401, { detail: "You are signed out. Sign in again in another tab, and then go on here." });
  }
  session = renewed;
}

/** Has the password of this session open the organization that a sign-in link is for. */
export async function keepPassword(link: string): Promise<void> {
  const token = new URL(link).searchParams.get("token") ?? "";
  const body = new URLSearchParams({
    token,
    same_password: "true",
    form_token: session.form_token,
    browser_key: browserKey(),
  });
  const response = await send(new Request("/sign-in/link", { method: "POST", body }));
  if (!response.ok) {
    location.assign(link);
    await new Promise(() => {});
  }
}

export function switchOrganization(id: string, next = "/console/"): void {
  sessionStorage.setItem(CHOSEN, id);
  location.assign(next);
}
