import { Typography } from "@mantine/core";
import { createContext, type ReactNode, use } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import { Link } from "react-router";
import remarkGfm from "remark-gfm";

/** The folder in which relative links are looked up. */
const FolderId = createContext<string | undefined>(undefined);

function Reference({ href, children }: { href: string; children: ReactNode }) {
  const folder = use(FolderId);
  if (URL.canParse(href)) {
    return (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  }
  // An import names a document after its file, and may add a prefix or drop the extension.
  const [file = ""] = new URLSearchParams(href.replace(/[?#].*/, "").replace(/.*\//, "")).keys();
  const search = file.replace(/\.\w+$/, "");
  return folder && search ? (
    <Link to={`/memory/${folder}?${new URLSearchParams({ search })}`}>{children}</Link>
  ) : (
    children
  );
}

const COMPONENTS: Components = {
  a: ({ href = "", children }) => <Reference href={href}>{children}</Reference>,
  // Loading one would tell its host who is reading.
  img: ({ src = "", alt }) => <Reference href={src}>Image: {alt || src}</Reference>,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={checked ? "Done" : "To do"} />,
};

/** HTML in it stays text. */
export function Markdown({ text, folder }: { text: string; folder?: string }) {
  return (
    <Typography className="markdown">
      <FolderId value={folder}>
        <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
          {text}
        </ReactMarkdown>
      </FolderId>
    </Typography>
  );
}
