/** As much of OpenAPI and JSON Schema as the reference shows. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
}

interface Parameter {
  name: string;
  in: string;
  required?: boolean;
  description?: string;
  schema: Schema;
}

interface Body {
  description?: string;
  content?: Record<string, { schema?: Schema }>;
}

interface Route {
  tags: string[];
  summary: string;
  description?: string;
  parameters?: Parameter[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

export interface Description {
  info: { description: string };
  paths: Record<string, Record<string, Route> & { parameters?: Parameter[] }>;
}

export interface Field {
  name: string;
  type: string;
  required: boolean;
  description?: string;
}

/** What a $ref stands for, with the keys beside it. */
export function resolve<T extends object>(document: Description, node: T): T {
  const { $ref, ...own } = node as { $ref?: string };
  const target = $ref
    ?.split("/")
    .slice(1)
    .reduce((parent: object, key) => Reflect.get(parent, key), document);
  return target ? ({ ...resolve(document, target), ...own } as T) : node;
}

export function routes(document: Description) {
  return Object.entries(document.paths).flatMap(([path, { parameters = [], ...methods }]) =>
    Object.entries(methods as Record<string, Route>).map(([method, route]) => ({
      ...route,
      title: `${method.toUpperCase()} ${path}`,
      parameters: [...parameters, ...(route.parameters ?? [])].map((parameter) => resolve(document, parameter)),
    })),
  );
}

export function typeOf(document: Description, given: Schema): string {
  const { type, items, anyOf, enum: values } = resolve(document, given);
  const choices = values?.map(String) ?? anyOf?.map((choice) => typeOf(document, choice));
  return (
    choices?.join(" | ") ??
    (items && type !== "string" ? `list of ${typeOf(document, items)}` : [type ?? "any"].flat().join(" | "))
  );
}

/** Its keys, and those of the objects in it as far as `depth`. */
export function fields(document: Description, schema: Schema, depth = 2): Field[] {
  const parts = (node: Schema): Schema[] => [
    ...(node.$ref ? parts(resolve(document, { $ref: node.$ref })) : []),
    ...(node.allOf ?? []).flatMap(parts),
    node,
  ];
  const all = parts(schema);
  const properties: Record<string, Schema> = Object.assign({}, ...all.map((part) => part.properties));
  return Object.entries(properties).flatMap(([name, given]) => {
    const property = given.anyOf?.[0] ?? given;
    const { items, description } = resolve(document, property);
    const inner = depth > 1 ? fields(document, items ?? property, depth - 1) : [];
    return [
      { name, type: typeOf(document, given), required: all.some((part) => part.required?.includes(name)), description },
      ...inner.map((field) => ({ ...field, name: `${name}${items ? "[]" : ""}.${field.name}` })),
    ];
  });
}
