import type { components } from "./schema";

export type Schemas = components["schemas"];

export type Account = Schemas["Account"];
export type App = Schemas["App"];
export type Folder = Schemas["Folder"];
export type Graph = Schemas["Graph"];
export type Guardrail = Schemas["Guardrail"];
export type Member = Schemas["Member"];
export type Reference = Schemas["Reference"];
export type Run = Schemas["Run"];
export type Selection = Schemas["Selection"];
export type Server = Schemas["Server"];
export type Source = Schemas["Source"];
export type Task = Schemas["Task"];
export type Values = Record<string, unknown>;
