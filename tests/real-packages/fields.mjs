// Finds the fields that a package really publishes, without asking the program under test.
//
// A field is `{ name, file, where, retyped, renamed }`. The last two give its file's text after an
// edit that breaks whichever way the field travels; `renamed` is absent if other code uses the name.
import { readFileSync } from "node:fs";
import { resolve, sep } from "node:path";
import ts from "typescript";

/** How many objects deep a field may lie. Generic types can unfold without end. */
const DEPTH = 8;

/** The fields that TypeScript's own checker reaches from what `entry` exports. */
export function declaredFields(folder, entry, packageName) {
  const options = { strict: true, types: ["node"], module: ts.ModuleKind.NodeNext };
  const program = ts.createProgram([entry], options);
  const checker = program.getTypeChecker();
  const isOwn = (file) => resolve(file.fileName).startsWith(resolve(folder) + sep);
  const module =
    checker.getSymbolAtLocation(program.getSourceFile(entry)) ??
    checker.getAmbientModules().find((ambient) => ambient.name === `"${packageName}"`);

  const declarations = new Set();
  const seen = new Set();
  let types = exportedTypes(checker, module, new Set());
  for (let depth = 0; depth < DEPTH; depth++) {
    const held = [];
    for (const type of types.flatMap((whole) => objectsIn(checker, whole, seen))) {
      for (const property of type.getProperties()) {
        const [declaration, ...merged] = property.declarations ?? [];
        if (!declaration || !ts.isPropertySignature(declaration)) continue;
        const value = checker.getTypeOfSymbol(property);
        if (!isOwn(declaration.getSourceFile()) || !isData(checker, value)) continue;
        held.push(value);
        if (merged.length === 0 && declaration.type) declarations.add(declaration);
      }
    }
    types = held;
  }
  const sources = program.getSourceFiles().filter(isOwn);
  const quoted = new Set(sources.flatMap((file) => file.text.match(/(?<=["'])\w+(?=["'])/g) ?? []));
  return [...declarations].map((declaration) => fieldOf(declaration, quoted));
}

/** The interfaces and aliases of a module or a namespace, and of the namespaces in it. */
function exportedTypes(checker, module, seen) {
  if (seen.has(module)) return [];
  seen.add(module);
  return checker.getExportsOfModule(module).flatMap((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const isType = symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias);
    const inside = symbol.flags & ts.SymbolFlags.Module ? exportedTypes(checker, symbol, seen) : [];
    return isType ? [checker.getDeclaredTypeOfSymbol(symbol), ...inside] : inside;
  });
}

/** The objects that a value of `type` can be or list, less those that were seen. */
function objectsIn(checker, type, seen) {
  if (seen.has(type)) return [];
  seen.add(type);
  const isList = checker.isArrayType(type) || checker.isTupleType(type);
  const parts = type.isUnion() ? type.types : isList ? checker.getTypeArguments(type) : undefined;
  if (parts) return parts.flatMap((part) => objectsIn(checker, part, seen));
  return type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) ? [type] : [];
}

/** Whether a value goes on the wire, and has a type that another would contradict. */
function isData(checker, type) {
  const value = checker.getNonNullableType(type);
  const isVague = (type.flags | value.flags) & (ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.Never);
  return !isVague && value.getCallSignatures().length === 0;
}

function fieldOf(declaration, quoted) {
  const source = declaration.getSourceFile();
  const replacing = (node, text) => () =>
    source.text.slice(0, node.getStart()) + text + source.text.slice(node.getEnd());
  const name = declaration.name.getText();
  const { line } = source.getLineAndCharacterOfPosition(declaration.getStart());
  const other = declaration.type.getText() === "string" ? "number" : "[boolean, boolean, 7]";
  return {
    name,
    file: source.fileName,
    where: line + 1,
    retyped: replacing(declaration.type, other),
    renamed: quoted.has(name) ? undefined : replacing(declaration.name, "renamedByTheTest"),
  };
}

/** The plain string fields of each definition of a JSON Schema, and of the objects inside them. */
export function schemaFields(file) {
  const root = JSON.parse(readFileSync(file, "utf8"));
  const fieldsOf = (schema, where) =>
    Object.entries(schema.properties ?? {}).flatMap(([name, property]) => {
      if (property.type !== "string" || property.enum) return fieldsOf(property, `${where}.${name}`);
      const retyped = () => {
        schema.properties[name] = { type: "number" };
        const text = JSON.stringify(root);
        schema.properties[name] = property;
        return text;
      };
      return [{ name, file, where, retyped }];
    });
  return Object.entries(root.definitions).flatMap(([name, schema]) => fieldsOf(schema, name));
}
