import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';

const importsOf = (file: string) =>
  [...readFileSync(file, 'utf8').matchAll(/from '(\.[^']*)'/g)].flatMap(([, path]) =>
    ['.ts', '.tsx', '/index.ts'].map((ending) => join(dirname(file), path + ending)).filter(existsSync),
  );

it('has no circle of imports in the source, of types either', () => {
  const [done, circles] = [new Set<string>(), [] as string[][]];
  const visit = (file: string, way: string[]) => {
    if (way.includes(file)) return void circles.push(way.slice(way.indexOf(file)));
    if (done.has(file)) return;
    for (const next of importsOf(file)) visit(next, [...way, file]);
    done.add(file);
  };
  const sources = readdirSync('src', { recursive: true }).filter((name) => /(?<!\.test)\.tsx?$/.test(name));
  for (const name of sources) visit(join('src', name), []);
  expect([done.size, circles]).toEqual([sources.length, []]);
});
