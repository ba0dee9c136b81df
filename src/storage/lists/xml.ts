import { SaxesParser } from 'saxes';
import { isRecord } from '../disk/json';

/**
 * An element of a BattleScribe file, in the shape that New Recruit gives it in JSON: attributes are fields, each
 * wrapper such as `<selections>` is a list, and text is `$text`.
 */
export type Node = Readonly<Record<string, unknown>>;

export const MOST_DEPTH = 100;
export const tooDeep = (): Error => new Error(`it is nested more than ${MOST_DEPTH} levels deep`);

export function childrenOf(node: Node, list: string): Node[] {
  const children = node[list];
  return Array.isArray(children) ? children.filter(isRecord) : [];
}

export function textOf(node: Node, field: string): string {
  const value = node[field];
  return ['string', 'number', 'boolean'].includes(typeof value) ? String(value).replace(/\s+/g, ' ').trim() : '';
}

/** The root element and its name. */
export function parseXml(text: string): [tag: string, root: Node] {
  const parser = new SaxesParser();
  const top: Record<string, unknown>[] = [];
  // Lists and elements take turns on the way down.
  const open: (Record<string, unknown> | unknown[])[] = [top];
  let tag = '';
  parser.on('doctype', () => {
    throw new Error('its XML declares a document type or entities, which no roster or catalogue does');
  });
  parser.on('error', ({ message }) => {
    throw new Error(
      `its XML is damaged or cut off at line ${parser.line} (${message.replace(/^[\d:]+ |\.$/g, '').slice(0, 80)})`,
    );
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length > MOST_DEPTH) throw tooDeep();
    tag ||= name;
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(attributes);
    open.push(Array.isArray(parent) ? attributes : (parent[name] = []));
  });
  parser.on('closetag', () => open.pop());
  const addText = (words: string): void => {
    const element = open.at(-1)!;
    if (!Array.isArray(element)) element.$text = `${(element.$text as string | undefined) ?? ''}${words}`;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.write(text.trimStart()).close();
  return [tag, top[0]!];
}
