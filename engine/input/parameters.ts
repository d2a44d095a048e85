import { mapValues } from "es-toolkit";

/** One parameter of the address. What is missing or nonsense reads as the default, which is not written. */
export interface Parameter<T> {
  name: string;
  read(texts: (string | undefined)[]): T;
  write(value: T): string[];
}

export const parameter = <T>(name: string, read: Parameter<T>["read"], write: Parameter<T>["write"]) =>
  ({ name, read, write }) as Parameter<T>;

export const flag = (name: string) =>
  parameter(
    name,
    (texts) => texts.length > 0,
    (on) => (on ? ["1"] : []),
  );

export const text = (name: string) =>
  parameter(
    name,
    ([first]) => first || null,
    (value) => (value ? [value] : []),
  );

export const choice = <const T, const Usual>(name: string, values: readonly T[], usual: Usual) =>
  parameter<T | Usual>(
    name,
    ([first]) => values.find((value) => String(value) === first) ?? usual,
    (value) => (value === usual ? [] : [String(value)]),
  );

export const list = (name: string) =>
  parameter(
    name,
    (texts) => texts as string[],
    (values) => values,
  );

type Parameters = Record<string, Parameter<unknown>>;

export type ValuesOf<Rows extends Parameters> = { [Key in keyof Rows]: ReturnType<Rows[Key]["read"]> };

export const readParameters = <Rows extends Parameters>(rows: Rows, params: URLSearchParams) =>
  mapValues(rows, (row) => row.read(params.getAll(row.name))) as ValuesOf<Rows>;

export const writeParameters = <Rows extends Parameters>(rows: Rows, values: ValuesOf<Rows>) =>
  new URLSearchParams(
    Object.entries(rows).flatMap(([key, row]) => row.write(values[key]).map((value) => [row.name, value])),
  );
